-- CreateTable
CREATE TABLE "Fact" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Revision" (
    "topic" TEXT NOT NULL PRIMARY KEY,
    "value" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "payload" TEXT NOT NULL,
    "runAt" REAL NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" REAL NOT NULL,
    "actorKind" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "reason" TEXT,
    "detail" TEXT,
    "hash" TEXT NOT NULL,
    "search" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Person" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "passwordHash" TEXT NOT NULL,
    "createdAt" REAL NOT NULL,
    "hidesFirstRun" BOOLEAN NOT NULL DEFAULT false,
    "totpSecret" TEXT,
    "totpStep" INTEGER,
    "recoveryHashes" TEXT,
    "wrongCodes" INTEGER NOT NULL DEFAULT 0,
    "wrongCodeAt" REAL,
    "isTwoStepRequired" BOOLEAN NOT NULL DEFAULT false
);

-- CreateTable
CREATE TABLE "Credential" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tokenHash" TEXT,
    "personId" TEXT NOT NULL,
    "createdAt" REAL NOT NULL,
    "lastUsedAt" REAL,
    CONSTRAINT "Credential_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Invite" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "codeHash" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "inviterId" TEXT NOT NULL,
    "expiresAt" REAL NOT NULL,
    CONSTRAINT "Invite_inviterId_fkey" FOREIGN KEY ("inviterId") REFERENCES "Person" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PairingCode" (
    "codeHash" TEXT NOT NULL PRIMARY KEY,
    "credentialId" TEXT NOT NULL,
    "expiresAt" REAL NOT NULL,
    CONSTRAINT "PairingCode_credentialId_fkey" FOREIGN KEY ("credentialId") REFERENCES "Credential" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SlackCode" (
    "codeHash" TEXT NOT NULL PRIMARY KEY,
    "credentialId" TEXT NOT NULL,
    "expiresAt" REAL NOT NULL,
    CONSTRAINT "SlackCode_credentialId_fkey" FOREIGN KEY ("credentialId") REFERENCES "Credential" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SlackLink" (
    "personId" TEXT NOT NULL PRIMARY KEY,
    "teamId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "linkedAt" REAL NOT NULL,
    "resumedAt" REAL NOT NULL DEFAULT 0,
    CONSTRAINT "SlackLink_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PushSubscription" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "endpoint" TEXT NOT NULL,
    "p256dh" TEXT NOT NULL,
    "auth" TEXT NOT NULL,
    "credentialId" TEXT NOT NULL,
    "createdAt" REAL NOT NULL,
    "lastAt" REAL,
    "lastAccepted" BOOLEAN,
    "lastDetail" TEXT,
    "openedAt" REAL,
    CONSTRAINT "PushSubscription_credentialId_fkey" FOREIGN KEY ("credentialId") REFERENCES "Credential" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Agent" (
    "slug" TEXT NOT NULL PRIMARY KEY,
    "tags" TEXT NOT NULL,
    "expectedEverySeconds" INTEGER,
    "keyHash" TEXT,
    "keyHint" TEXT,
    "brake" TEXT NOT NULL DEFAULT '{}',
    "createdAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "DailyCount" (
    "agent" TEXT NOT NULL PRIMARY KEY,
    "day" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "HourlyCount" (
    "hour" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "allowed" INTEGER NOT NULL,
    "held" INTEGER NOT NULL,
    "refused" INTEGER NOT NULL,

    PRIMARY KEY ("hour", "agent")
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
    "updatedAt" REAL NOT NULL,

    PRIMARY KEY ("name", "agent")
);

-- CreateTable
CREATE TABLE "AgentValue" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "resets" TEXT,
    "resetsAt" REAL,
    "updatedAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Rule" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "tool" TEXT NOT NULL,
    "access" TEXT NOT NULL,
    "agent" TEXT,
    "reversibility" TEXT,
    "conditions" TEXT NOT NULL,
    "trusts" TEXT NOT NULL,
    "limitCalls" INTEGER,
    "limitSeconds" INTEGER,
    "expiresAt" REAL,
    "createdBy" TEXT NOT NULL,
    "createdAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "RuleUse" (
    "callId" TEXT NOT NULL PRIMARY KEY,
    "ruleId" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "at" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "SeenTool" (
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "seenAt" REAL NOT NULL,

    PRIMARY KEY ("agent", "tool")
);

-- CreateTable
CREATE TABLE "Instance" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "agent" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "activity" TEXT NOT NULL,
    "seenAt" REAL NOT NULL,
    "answers" TEXT NOT NULL,
    "revision" REAL NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "Hold" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "agent" TEXT,
    "tag" TEXT,
    "reason" TEXT,
    "placedBy" TEXT NOT NULL,
    "placedAt" REAL NOT NULL,
    "liftedBy" TEXT,
    "liftedAt" REAL,
    "liftReason" TEXT,
    "drillId" TEXT,
    "roster" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "HoldMark" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "holdId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "agents" TEXT,
    "placedBy" TEXT NOT NULL,
    "reason" TEXT,
    "isDrill" BOOLEAN NOT NULL DEFAULT false,
    "at" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Call" (
    "id" TEXT NOT NULL PRIMARY KEY,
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
    "decidedAt" REAL,
    "decidedBy" TEXT,
    "decisionChannel" TEXT,
    "decisionReason" TEXT,
    "editedPreview" TEXT,
    "editedPayload" TEXT,
    "diff" TEXT,
    "releasedAt" REAL,
    "resultDetail" TEXT,
    "resultPayload" TEXT,
    "createdAt" REAL NOT NULL,
    "updatedAt" REAL NOT NULL,
    "expiresAt" REAL NOT NULL,
    "dueAt" REAL,
    "announceAt" REAL,
    "announced" BOOLEAN NOT NULL DEFAULT false,
    "keptFor" TEXT,
    "searchTitle" TEXT NOT NULL,
    "searchBody" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "CallHandle" (
    "digest" TEXT NOT NULL PRIMARY KEY,
    "callId" TEXT NOT NULL,
    CONSTRAINT "CallHandle_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call" ("id") ON DELETE CASCADE ON UPDATE CASCADE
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
    "at" REAL NOT NULL,

    PRIMARY KEY ("agent", "sessionId", "seq")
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
    "updatedAt" REAL NOT NULL,

    PRIMARY KEY ("agent", "sessionId")
);

-- CreateTable
CREATE TABLE "Handoff" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "reasons" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "announced" BOOLEAN NOT NULL,
    "openedAt" REAL NOT NULL,
    "pickedUpBy" TEXT,
    "pickedUpAt" REAL,
    "closedBy" TEXT,
    "closedAt" REAL
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "step" TEXT,
    "payload" TEXT,
    "claims" INTEGER NOT NULL,
    "instance" TEXT NOT NULL,
    "lapseSeconds" INTEGER NOT NULL,
    "heardAt" REAL NOT NULL,
    "letGoAt" REAL,
    "eventCount" INTEGER NOT NULL DEFAULT 0,
    "dropped" INTEGER NOT NULL DEFAULT 0,
    "size" INTEGER NOT NULL DEFAULT 0,
    "createdAt" REAL NOT NULL,
    "updatedAt" REAL NOT NULL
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
    "at" REAL NOT NULL,

    PRIMARY KEY ("runId", "seq"),
    CONSTRAINT "RunEvent_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Drill" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent" TEXT,
    "tag" TEXT,
    "startedBy" TEXT NOT NULL,
    "holdId" TEXT NOT NULL,
    "waitSeconds" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "results" TEXT NOT NULL,
    "note" TEXT,
    "startedAt" REAL NOT NULL,
    "resumedAt" REAL,
    "endedAt" REAL,
    "driver" TEXT NOT NULL,
    "drivenUntil" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "DrillSchedule" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent" TEXT,
    "tag" TEXT,
    "waitSeconds" INTEGER NOT NULL,
    "every" TEXT NOT NULL,
    "weekday" TEXT NOT NULL,
    "time" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "nextAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Finding" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "drillId" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "fix" TEXT,
    "fixedBy" TEXT,
    "fixedAt" REAL,
    CONSTRAINT "Finding_drillId_fkey" FOREIGN KEY ("drillId") REFERENCES "Drill" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Destination" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "url" TEXT NOT NULL,
    "sealedHeaders" TEXT NOT NULL,
    "headerNames" TEXT NOT NULL,
    "delaySeconds" INTEGER NOT NULL,
    "addressedAt" REAL NOT NULL,
    "misses" INTEGER NOT NULL DEFAULT 0,
    "lastMiss" TEXT,
    "retryAt" REAL NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "DeclaredIncident" (
    "holdId" TEXT NOT NULL PRIMARY KEY,
    CONSTRAINT "DeclaredIncident_holdId_fkey" FOREIGN KEY ("holdId") REFERENCES "Hold" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "UndoStep" (
    "callId" TEXT NOT NULL PRIMARY KEY,
    "doneBy" TEXT,
    "doneAt" REAL,
    "itemId" TEXT,
    CONSTRAINT "UndoStep_callId_fkey" FOREIGN KEY ("callId") REFERENCES "Call" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "UndoStep_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Call" ("id") ON DELETE SET NULL ON UPDATE CASCADE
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
CREATE INDEX "Call_dueAt_idx" ON "Call"("dueAt") WHERE "dueAt" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Call_announceAt_idx" ON "Call"("announceAt") WHERE "announceAt" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Call_runId_idx" ON "Call"("runId") WHERE "runId" IS NOT NULL;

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
