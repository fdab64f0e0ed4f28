import { program } from "commander";
import { passwordResetLink } from "@/lib/features/people/reset-password";
import { readConfig } from "@/lib/platform/config";
import { readSecret, requireSqliteData } from "@/lib/platform/data-folder";
import { providerFor } from "@/lib/platform/open-runtime";
import { setRuntime } from "@/lib/platform/runtime";
import { wrongSecret } from "@/lib/platform/secret-check";
import { StartupError } from "@/lib/platform/startup-error";
import { runCommand } from "./command";

// It only reads, so it works beside a running server, which stays the one writer.
async function printLink(email: string, options: { lostPhone?: boolean }): Promise<void> {
  const config = readConfig(process.env);
  if (!config.databaseUrl) requireSqliteData(config);
  const secret = readSecret(config);
  if (!secret) throw wrongSecret(config);
  const database = (await providerFor(config)).open(config);
  setRuntime({ config, secret, database });
  const link = await passwordResetLink(email, options);
  await database.close();
  if (!link) throw new StartupError(`Nobody here has the email ${email}.`);
  const also = options.lostPhone ? " and turn two-step sign-in off" : "";
  console.log(`Open this within an hour to choose a new password${also}. It works once.\n${link}`);
}

await program
  .name("allstop reset-password")
  .description("Prints a link with which a person chooses a new password.")
  .argument("<email>")
  .option("--lost-phone", "also turn their two-step sign-in off")
  .action((email: string, options) => runCommand(() => printLink(email, options)))
  .parseAsync();
