#include "engine/os/libraries.h"

#include "engine/os/child_process.h"
#include "formats/base/pattern.h"

#include <fstream>
#include <sstream>

namespace reprise {
namespace {

std::string readProcFile(const fs::path& file) {
    std::ostringstream content;
    content << std::ifstream(file).rdbuf();
    return content.str();
}

std::string mapsWithDescendants(int pid) {
    const fs::path folder = "/proc/" + std::to_string(pid);
    std::string maps = readProcFile(folder / "maps");
    std::istringstream children(readProcFile(folder / "task" / std::to_string(pid) / "children"));
    for (int child = 0; children >> child;)
        maps += mapsWithDescendants(child);
    return maps;
}

std::string outputOfLdd(const fs::path& program) {
    std::string output;
    try {
        ChildProcess({.command = {"ldd", "--", program.string()},
                      .onOutput = [&](OutputStream, std::string_view bytes) { output += bytes; }})
            .wait();
    } catch (const std::system_error&) {
        // Without ldd, nothing is known about the libraries.
    }
    return output;
}

/// Reads the output of ldd or a process's maps, which both have a library on each line.
Libraries parseLibraries(const std::string& listing) {
    const auto has = [&](const char* words) { return listing.find(words) != std::string::npos; };
    Libraries libraries{.someAreMissing = has("not found"),
                        .isNotDynamic = has("not a dynamic") || has("statically linked")};
    const Pattern qtName(R"(\blib(Qt\w+)[^/\s]*\.so)");
    const Pattern qtFile(R"((/.*/libQt[^/\s]+))");
    std::istringstream lines(listing);
    for (std::string line; std::getline(lines, line);)
        if (const auto name = qtName.find(line))
            libraries.qt.emplace(*name, qtFile.find(line).value_or(""));
    return libraries;
}

} // namespace

std::optional<Libraries> loadedLibraries(int pid) {
    const std::string maps = mapsWithDescendants(pid);
    return maps.empty() ? std::nullopt : std::optional(parseLibraries(maps));
}

std::optional<fs::path> programOf(int pid) {
    std::error_code error;
    fs::path program = fs::read_symlink("/proc/" + std::to_string(pid) + "/exe", error);
    return error ? std::nullopt : std::optional(std::move(program));
}

Libraries linkedLibraries(const fs::path& program) {
    return parseLibraries(outputOfLdd(program));
}

bool reportsMissingLibrary(const std::string& output) {
    return output.find("error while loading shared libraries") != std::string::npos;
}

} // namespace reprise
