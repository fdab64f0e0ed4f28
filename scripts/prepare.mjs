// Installs the packages and generates the database clients, for editors and single test files.
import { generateClients, install } from "./steps.mjs";

await install();
await generateClients();
