// The conformance suite expects the global File of Node 20. Debian 12's Node 18 has it only in a module.
globalThis.File ??= require("node:buffer").File;
