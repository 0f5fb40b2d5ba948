#include "engine/os/environment.h"

#include <dlfcn.h>
#include <unistd.h>

#include <sstream>

namespace reprise {

const char pathListSeparator = ':';

Environment currentEnvironment() {
    Environment all;
    for (char** entry = environ; *entry; ++entry) {
        const std::string_view text(*entry);
        if (const auto equals = text.find('='); equals != std::string_view::npos)
            all.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return all;
}

void setEnvironmentDefault(const std::string& name, const std::string& value) {
    setenv(name.c_str(), value.c_str(), 0);
}

std::vector<fs::path> programSearchPath() {
    const char* path = std::getenv("PATH");
    std::istringstream list(path ? path : "/usr/bin:/bin");
    std::vector<fs::path> folders;
    for (std::string folder; std::getline(list, folder, pathListSeparator);)
        folders.emplace_back(folder);
    return folders;
}

bool isExecutable(const fs::path& file) {
    std::error_code error;
    return fs::is_regular_file(file, error) && access(file.c_str(), X_OK) == 0;
}

void redirectHome(Environment& environment, const fs::path& root) {
    // The key to the display and the user's Python packages are found through the real home.
    if (const auto home = environment.find("HOME"); home != environment.end()) {
        if (fs::exists(home->second + "/.Xauthority"))
            environment.emplace("XAUTHORITY", home->second + "/.Xauthority");
        environment.emplace("PYTHONUSERBASE", home->second + "/.local");
    }
    environment["HOME"] = makePrivateFolder(root / "home");
    environment["XDG_CONFIG_HOME"] = makePrivateFolder(root / "home/.config");
    environment["XDG_CACHE_HOME"] = makePrivateFolder(root / "home/.cache");
    environment["XDG_DATA_HOME"] = makePrivateFolder(root / "home/.local/share");
    environment["XDG_STATE_HOME"] = makePrivateFolder(root / "home/.local/state");
    environment["TMPDIR"] = makePrivateFolder(root / "tmp");
}

fs::path ownProgram() {
    return fs::read_symlink("/proc/self/exe");
}

fs::path ownModule() {
    Dl_info module{};
    dladdr(reinterpret_cast<void*>(&ownModule), &module);
    std::error_code error;
    return fs::weakly_canonical(module.dli_fname ? module.dli_fname : "", error);
}

std::string moduleFileName(const std::string& name) {
    return "lib" + name + ".so";
}

void* loadSymbol(const fs::path& file, const char* name) {
    void* module = dlopen(file.c_str(), RTLD_NOW);
    void* symbol = module ? dlsym(module, name) : nullptr;
    if (!symbol)
        throw std::runtime_error(dlerror());
    return symbol;
}

} // namespace reprise
