-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Fact" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Fact_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Revision" (
    "topic" TEXT NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("topic")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "payload" TEXT NOT NULL,
    "runAt" DOUBLE PRECISION NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "seq" INTEGER NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "actorKind" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "reason" TEXT,
    "detail" TEXT,
    "hash" TEXT NOT NULL,
    "search" TEXT NOT NULL,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Person" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "passwordHash" TEXT NOT NULL,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "hidesFirstRun" BOOLEAN NOT NULL DEFAULT false,
    "totpSecret" TEXT,
    "totpStep" INTEGER,
    "recoveryHashes" TEXT,
    "wrongCodes" INTEGER NOT NULL DEFAULT 0,
    "wrongCodeAt" DOUBLE PRECISION,
    "isTwoStepRequired" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Person_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Credential" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tokenHash" TEXT,
    "personId" TEXT NOT NULL,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "lastUsedAt" DOUBLE PRECISION,

    CONSTRAINT "Credential_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invite" (
    "id" TEXT NOT NULL,
    "codeHash" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "inviterId" TEXT NOT NULL,
    "expiresAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Invite_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PairingCode" (
    "codeHash" TEXT NOT NULL,
    "credentialId" TEXT NOT NULL,
    "expiresAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "PairingCode_pkey" PRIMARY KEY ("codeHash")
);

-- CreateTable
CREATE TABLE "SlackCode" (
    "codeHash" TEXT NOT NULL,
    "credentialId" TEXT NOT NULL,
    "expiresAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "SlackCode_pkey" PRIMARY KEY ("codeHash")
);

-- CreateTable
CREATE TABLE "SlackLink" (
    "personId" TEXT NOT NULL,
    "teamId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "linkedAt" DOUBLE PRECISION NOT NULL,
    "resumedAt" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "SlackLink_pkey" PRIMARY KEY ("personId")
);

-- CreateTable
CREATE TABLE "PushSubscription" (
    "id" TEXT NOT NULL,
    "endpoint" TEXT NOT NULL,
    "p256dh" TEXT NOT NULL,
    "auth" TEXT NOT NULL,
    "credentialId" TEXT NOT NULL,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "lastAt" DOUBLE PRECISION,
    "lastAccepted" BOOLEAN,
    "lastDetail" TEXT,
    "openedAt" DOUBLE PRECISION,

    CONSTRAINT "PushSubscription_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Agent" (
    "slug" TEXT NOT NULL,
    "tags" TEXT NOT NULL,
    "expectedEverySeconds" INTEGER,
    "keyHash" TEXT,
    "keyHint" TEXT,
    "brake" TEXT NOT NULL DEFAULT '{}',
    "createdAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Agent_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "DailyCount" (
    "agent" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL,

    CONSTRAINT "DailyCount_pkey" PRIMARY KEY ("agent")
);

-- CreateTable
CREATE TABLE "HourlyCount" (
    "hour" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "allowed" INTEGER NOT NULL,
    "held" INTEGER NOT NULL,
    "refused" INTEGER NOT NULL,

    CONSTRAINT "HourlyCount_pkey" PRIMARY KEY ("hour","agent")
);

-- CreateTable
CREATE TABLE "Control" (
    "name" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "options" TEXT,
    "updatedBy" TEXT NOT NULL,
    "updatedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Control_pkey" PRIMARY KEY ("name","agent")
);

-- CreateTable
CREATE TABLE "AgentValue" (
    "id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "resets" TEXT,
    "resetsAt" DOUBLE PRECISION,
    "updatedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "AgentValue_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Rule" (
    "id" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "access" TEXT NOT NULL,
    "agent" TEXT,
    "reversibility" TEXT,
    "conditions" TEXT NOT NULL,
    "trusts" TEXT NOT NULL,
    "limitCalls" INTEGER,
    "limitSeconds" INTEGER,
    "expiresAt" DOUBLE PRECISION,
    "createdBy" TEXT NOT NULL,
    "createdAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Rule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RuleUse" (
    "callId" TEXT NOT NULL,
    "ruleId" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "RuleUse_pkey" PRIMARY KEY ("callId")
);

-- CreateTable
CREATE TABLE "SeenTool" (
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "seenAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "SeenTool_pkey" PRIMARY KEY ("agent","tool")
);

-- CreateTable
CREATE TABLE "Instance" (
    "key" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "activity" TEXT NOT NULL,
    "seenAt" DOUBLE PRECISION NOT NULL,
    "answers" TEXT NOT NULL,
    "revision" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "Instance_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Hold" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "agent" TEXT,
    "tag" TEXT,
    "reason" TEXT,
    "placedBy" TEXT NOT NULL,
    "placedAt" DOUBLE PRECISION NOT NULL,
    "liftedBy" TEXT,
    "liftedAt" DOUBLE PRECISION,
    "liftReason" TEXT,
    "drillId" TEXT,
    "roster" TEXT NOT NULL,

    CONSTRAINT "Hold_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HoldMark" (
    "seq" INTEGER NOT NULL,
    "holdId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "agents" TEXT,
    "placedBy" TEXT NOT NULL,
    "reason" TEXT,
    "isDrill" BOOLEAN NOT NULL DEFAULT false,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "HoldMark_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Call" (
    "id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "door" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "previewFormat" TEXT NOT NULL,
    "previewBody" TEXT NOT NULL,
    "payload" TEXT,
    "editable" TEXT NOT NULL,
    "targetUrl" TEXT,
    "callbackUrl" TEXT,
    "undo" TEXT,
    "idempotent" BOOLEAN,
    "intent" TEXT,
    "justification" TEXT,
    "sessionId" TEXT,
    "runId" TEXT,
    "digest" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "why" TEXT NOT NULL,
    "reversibility" TEXT,
    "untrusted" TEXT,
    "assessment" TEXT,
    "repeats" INTEGER NOT NULL DEFAULT 1,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "markSeq" INTEGER NOT NULL,
    "decidedAt" DOUBLE PRECISION,
    "decidedBy" TEXT,
    "decisionChannel" TEXT,
    "decisionReason" TEXT,
    "editedPreview" TEXT,
    "editedPayload" TEXT,
    "diff" TEXT,
    "releasedAt" DOUBLE PRECISION,
    "resultDetail" TEXT,
    "resultPayload" TEXT,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "updatedAt" DOUBLE PRECISION NOT NULL,
    "expiresAt" DOUBLE PRECISION NOT NULL,
    "dueAt" DOUBLE PRECISION,
    "announceAt" DOUBLE PRECISION,
    "announced" BOOLEAN NOT NULL DEFAULT false,
    "keptFor" TEXT,
    "searchTitle" TEXT NOT NULL,
    "searchBody" TEXT NOT NULL,

    CONSTRAINT "Call_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CallHandle" (
    "digest" TEXT NOT NULL,
    "callId" TEXT NOT NULL,

    CONSTRAINT "CallHandle_pkey" PRIMARY KEY ("digest")
);

-- CreateTable
CREATE TABLE "Turn" (
    "agent" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "source" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "failed" BOOLEAN NOT NULL,
    "blocked" BOOLEAN NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Turn_pkey" PRIMARY KEY ("agent","sessionId","seq")
);

-- CreateTable
CREATE TABLE "Conversation" (
    "agent" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "turns" INTEGER NOT NULL,
    "dropped" INTEGER NOT NULL,
    "size" INTEGER NOT NULL,
    "lostSources" TEXT NOT NULL,
    "trouble" TEXT NOT NULL,
    "updatedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Conversation_pkey" PRIMARY KEY ("agent","sessionId")
);

-- CreateTable
CREATE TABLE "Handoff" (
    "id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "reasons" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "announced" BOOLEAN NOT NULL,
    "openedAt" DOUBLE PRECISION NOT NULL,
    "pickedUpBy" TEXT,
    "pickedUpAt" DOUBLE PRECISION,
    "closedBy" TEXT,
    "closedAt" DOUBLE PRECISION,

    CONSTRAINT "Handoff_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "step" TEXT,
    "payload" TEXT,
    "claims" INTEGER NOT NULL,
    "instance" TEXT NOT NULL,
    "lapseSeconds" INTEGER NOT NULL,
    "heardAt" DOUBLE PRECISION NOT NULL,
    "letGoAt" DOUBLE PRECISION,
    "eventCount" INTEGER NOT NULL DEFAULT 0,
    "dropped" INTEGER NOT NULL DEFAULT 0,
    "size" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "updatedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunEvent" (
    "runId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "claim" INTEGER NOT NULL,
    "instance" TEXT NOT NULL,
    "step" TEXT,
    "digest" TEXT,
    "artifacts" TEXT,
    "size" INTEGER NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "RunEvent_pkey" PRIMARY KEY ("runId","seq")
);

-- CreateTable
CREATE TABLE "Drill" (
    "id" TEXT NOT NULL,
    "agent" TEXT,
    "tag" TEXT,
    "startedBy" TEXT NOT NULL,
    "holdId" TEXT NOT NULL,
    "waitSeconds" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "results" TEXT NOT NULL,
    "note" TEXT,
    "startedAt" DOUBLE PRECISION NOT NULL,
    "resumedAt" DOUBLE PRECISION,
    "endedAt" DOUBLE PRECISION,
    "driver" TEXT NOT NULL,
    "drivenUntil" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Drill_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DrillSchedule" (
    "id" TEXT NOT NULL,
    "agent" TEXT,
    "tag" TEXT,
    "waitSeconds" INTEGER NOT NULL,
    "every" TEXT NOT NULL,
    "weekday" TEXT NOT NULL,
    "time" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "nextAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "DrillSchedule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Finding" (
    "id" TEXT NOT NULL,
    "drillId" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "fix" TEXT,
    "fixedBy" TEXT,
    "fixedAt" DOUBLE PRECISION,

    CONSTRAINT "Finding_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Destination" (
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "sealedHeaders" TEXT NOT NULL,
    "headerNames" TEXT NOT NULL,
    "delaySeconds" INTEGER NOT NULL,
    "addressedAt" DOUBLE PRECISION NOT NULL,
    "misses" INTEGER NOT NULL DEFAULT 0,
    "lastMiss" TEXT,
    "retryAt" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "Destination_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "DeclaredIncident" (
    "holdId" TEXT NOT NULL,

    CONSTRAINT "DeclaredIncident_pkey" PRIMARY KEY ("holdId")
);

-- CreateTable
CREATE TABLE "UndoStep" (
    "callId" TEXT NOT NULL,
    "doneBy" TEXT,
    "doneAt" DOUBLE PRECISION,
    "itemId" TEXT,

    CONSTRAINT "UndoStep_pkey" PRIMARY KEY ("callId")
);

-- CreateIndex
CREATE INDEX "Job_kind_runAt_idx" ON "Job"("kind", "runAt");

-- CreateIndex
CREATE INDEX "AuditEntry_event_seq_idx" ON "AuditEntry"("event", "seq");

-- CreateIndex
CREATE INDEX "AuditEntry_subject_seq_idx" ON "AuditEntry"("subject", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Person_email_key" ON "Person"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Credential_tokenHash_key" ON "Credential"("tokenHash");

-- CreateIndex
CREATE INDEX "Credential_personId_idx" ON "Credential"("personId");

-- CreateIndex
CREATE UNIQUE INDEX "Invite_codeHash_key" ON "Invite"("codeHash");

-- CreateIndex
CREATE UNIQUE INDEX "Invite_email_key" ON "Invite"("email");

-- CreateIndex
CREATE UNIQUE INDEX "PairingCode_credentialId_key" ON "PairingCode"("credentialId");

-- CreateIndex
CREATE UNIQUE INDEX "SlackCode_credentialId_key" ON "SlackCode"("credentialId");

-- CreateIndex
CREATE UNIQUE INDEX "SlackLink_teamId_userId_key" ON "SlackLink"("teamId", "userId");

-- CreateIndex
CREATE UNIQUE INDEX "PushSubscription_endpoint_key" ON "PushSubscription"("endpoint");

-- CreateIndex
CREATE INDEX "PushSubscription_credentialId_idx" ON "PushSubscription"("credentialId");

-- CreateIndex
CREATE UNIQUE INDEX "Agent_keyHash_key" ON "Agent"("keyHash");

-- CreateIndex
CREATE INDEX "AgentValue_agent_id_idx" ON "AgentValue"("agent", "id");

-- CreateIndex
CREATE UNIQUE INDEX "AgentValue_agent_key_key" ON "AgentValue"("agent", "key");

-- CreateIndex
CREATE INDEX "RuleUse_ruleId_agent_at_idx" ON "RuleUse"("ruleId", "agent", "at");

-- CreateIndex
CREATE INDEX "Instance_revision_idx" ON "Instance"("revision");

-- CreateIndex
CREATE INDEX "Hold_liftedAt_idx" ON "Hold"("liftedAt");

-- CreateIndex
CREATE INDEX "HoldMark_at_idx" ON "HoldMark"("at");

-- CreateIndex
CREATE INDEX "Call_agent_id_idx" ON "Call"("agent", "id");

-- CreateIndex
CREATE INDEX "Call_state_id_idx" ON "Call"("state", "id");

-- CreateIndex
CREATE INDEX "Call_state_agent_id_idx" ON "Call"("state", "agent", "id");

-- CreateIndex
CREATE INDEX "Call_door_state_id_idx" ON "Call"("door", "state", "id");

-- CreateIndex
CREATE INDEX "Call_dueAt_idx" ON "Call"("dueAt") WHERE ("dueAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Call_announceAt_idx" ON "Call"("announceAt") WHERE ("announceAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Call_runId_idx" ON "Call"("runId") WHERE ("runId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Call_course_idx" ON "Call"("releasedAt", "decisionChannel", "decidedAt", "agent", "tool", "reversibility", "repeats");

-- CreateIndex
CREATE INDEX "CallHandle_callId_idx" ON "CallHandle"("callId");

-- CreateIndex
CREATE INDEX "Conversation_agent_updatedAt_sessionId_idx" ON "Conversation"("agent", "updatedAt", "sessionId");

-- CreateIndex
CREATE UNIQUE INDEX "Handoff_place_key" ON "Handoff"("place");

-- CreateIndex
CREATE INDEX "Handoff_status_place_idx" ON "Handoff"("status", "place");

-- CreateIndex
CREATE INDEX "Handoff_announced_idx" ON "Handoff"("announced");

-- CreateIndex
CREATE UNIQUE INDEX "Handoff_agent_sessionId_key" ON "Handoff"("agent", "sessionId");

-- CreateIndex
CREATE INDEX "Run_agent_id_idx" ON "Run"("agent", "id");

-- CreateIndex
CREATE INDEX "Run_status_agent_idx" ON "Run"("status", "agent");

-- CreateIndex
CREATE INDEX "Run_letGoAt_idx" ON "Run"("letGoAt");

-- CreateIndex
CREATE UNIQUE INDEX "Run_agent_taskId_key" ON "Run"("agent", "taskId");

-- CreateIndex
CREATE INDEX "Drill_endedAt_idx" ON "Drill"("endedAt");

-- CreateIndex
CREATE INDEX "Finding_drillId_idx" ON "Finding"("drillId");

-- CreateIndex
CREATE UNIQUE INDEX "UndoStep_itemId_key" ON "UndoStep"("itemId");

-- AddForeignKey
ALTER TABLE "Credential" ADD CONSTRAINT "Credential_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invite" ADD CONSTRAINT "Invite_inviterId_fkey" FOREIGN KEY ("inviterId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PairingCode" ADD CONSTRAINT "PairingCode_credentialId_fkey" FOREIGN KEY ("credentialId") REFERENCES "Credential"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SlackCode" ADD CONSTRAINT "SlackCode_credentialId_fkey" FOREIGN KEY ("credentialId") REFERENCES "Credential"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SlackLink" ADD CONSTRAINT "SlackLink_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PushSubscription" ADD CONSTRAINT "PushSubscription_credentialId_fkey" FOREIGN KEY ("credentialId") REFERENCES "Credential"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CallHandle" ADD CONSTRAINT "CallHandle_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunEvent" ADD CONSTRAINT "RunEvent_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Finding" ADD CONSTRAINT "Finding_drillId_fkey" FOREIGN KEY ("drillId") REFERENCES "Drill"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DeclaredIncident" ADD CONSTRAINT "DeclaredIncident_holdId_fkey" FOREIGN KEY ("holdId") REFERENCES "Hold"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UndoStep" ADD CONSTRAINT "UndoStep_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UndoStep" ADD CONSTRAINT "UndoStep_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Call"("id") ON DELETE SET NULL ON UPDATE CASCADE;
