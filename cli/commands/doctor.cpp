#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/setup/app_check.h"
#include "engine/base/version.h"

#include <iostream>

namespace reprise::commands {

int doctor(const Words& arguments) {
    const Options options(arguments, "doctor [-- APP [ARG…]]",
                          "Check the set-up, and try APP in a throwaway home.",
                          {startTimeoutOption("the app")});
    if (!options.words.empty())
        throw UsageError("name the app after --, as in: reprise doctor -- ./my-app");
    std::cout << "reprise " << version() << "\n";
    const bool setUp = checkSetUp();
    if (!options.app.empty() && !checkApp({.app = {.command = options.app}}, startTimeoutFrom(options)))
        return exit_code::unreachable;
    return setUp ? exit_code::fine : exit_code::refused;
}

} // namespace reprise::commands
