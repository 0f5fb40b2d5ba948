#pragma once

#include "engine/os/files.h"

#include <map>
#include <vector>

namespace reprise {

using Words = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

/// Stands between the folders of a variable such as PATH.
extern const char pathListSeparator;

Environment currentEnvironment();
/// For the app and its screen, which must not learn the passwords of the tests.
Environment environmentWithoutSecrets();
/// Empty if it is not set.
std::string environmentVariable(const char* name);
/// Sets a variable of this process, unless it is set already.
void setEnvironmentDefault(const std::string& name, const std::string& value);
/// The folders on PATH.
std::vector<fs::path> programSearchPath();
bool isExecutable(const fs::path& file);

/// Makes home, settings and temporary folders under `root`, and points the environment at them.
void redirectHome(Environment& environment, const fs::path& root);

/// The file of the program that is running.
fs::path ownProgram();
/// The shared library that Reprise's code was loaded from, or else the program.
fs::path ownModule();
/// Such as "libNAME.so".
std::string moduleFileName(const std::string& name);
/// Loads a shared library for the rest of the process's life, and finds a symbol in it.
/// Throws std::runtime_error with the loader's message.
void* loadSymbol(const fs::path& file, const char* name);

} // namespace reprise
