#pragma once

#include "cli/base/options.h"

/// Each takes the arguments after its name, and gives the exit code.
namespace reprise::commands {

int init(const Words& arguments);
int launch(const Words& arguments);
int record(const Words& arguments);
int mcp(const Words& arguments);
int call(const Words& arguments);
int listTools(const Words& arguments);
int schema(const Words& arguments);
int test(const Words& arguments);
int serveTest(const Words& arguments);
int merge(const Words& arguments);
int trace(const Words& arguments);
int prove(const Words& arguments);
int compare(const Words& arguments);
int explore(const Words& arguments);
int coverage(const Words& arguments);
int repair(const Words& arguments);
int shrink(const Words& arguments);
int log(const Words& arguments);
int exportTest(const Words& arguments);
int lease(const Words& arguments);
int resources(const Words& arguments);
int doctor(const Words& arguments);

} // namespace reprise::commands
