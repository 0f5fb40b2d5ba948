#pragma once

#include "formats/codec/json.h"
#include "formats/files/project_commands.h"

namespace reprise {

/// People spell commands in several ways. This gives the project's file with them as ProjectCommands declares
/// them. What fits no spelling is left for the schema to refuse. Throws SchemaError.
json::value withCommandsSpeltOut(json::value project);

/// Throws SchemaError for a bad name of a service, and for a service that cannot know its port.
void requireUsableServices(const ProjectCommands& commands);

/// Throws SchemaError if a test has what only `reprise.json` may.
void refuseProjectCommandsIn(const json::value& test);

} // namespace reprise
