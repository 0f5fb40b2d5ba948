#include "recorder/platform/linux/own_program.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace reprise::probe {
namespace {

bool isPythonInterpreter(std::string_view program) {
    return program.substr(program.rfind('/') + 1).starts_with("python");
}

bool isScriptFile(const std::string& file) {
    std::ifstream stream(file);
    return stream.get() == '#' && stream.get() == '!';
}

std::vector<std::string> ownCommandLine() {
    std::vector<std::string> words;
    std::ifstream file("/proc/self/cmdline");
    for (std::string word; std::getline(file, word, '\0');)
        words.push_back(word);
    return words;
}

} // namespace

OwnProgram::OwnProgram(const std::string& launched) : arguments_(ownCommandLine()) {
    std::error_code error;
    const std::string executable = std::filesystem::read_symlink("/proc/self/exe", error);
    isPython_ = isPythonInterpreter(executable);
    auto rest = arguments_.begin() + (arguments_.empty() ? 0 : 1);
    if (!isPython_)
        addFile(executable);
    for (; isPython_ && rest != arguments_.end() && files_.empty() && module_.empty(); ++rest) {
        if (*(rest - 1) == "-m")
            module_ = *rest;
        else
            addFile(*rest);
    }
    arguments_.erase(arguments_.begin(), rest);
    // Any other program in front of the app, such as env or sh, has many uses.
    if (isScriptFile(launched))
        addFile(launched);
}

void OwnProgram::addFile(const std::string& path) {
    if (struct stat about{}; stat(path.c_str(), &about) == 0 && S_ISREG(about.st_mode))
        files_.push_back({path, path.substr(path.rfind('/') + 1), about.st_dev, about.st_ino});
}

bool OwnProgram::isNamedBy(const char* word) const {
    struct stat about {};
    const bool exists = stat(word, &about) == 0;
    // An update may have put a new file at the same path.
    return (!module_.empty() && module_ == word) || std::ranges::any_of(files_, [&](const File& file) {
               return file.path == word || file.name == word ||
                      (exists && about.st_dev == file.device && about.st_ino == file.inode);
           });
}

OwnProgram::Match OwnProgram::matchArguments(char* const* words) const {
    for (std::size_t index = 0; words[index]; ++index)
        if (index == arguments_.size() || arguments_[index] != words[index])
            return Match::OtherArguments;
    return Match::SameArguments;
}

OwnProgram::Match OwnProgram::match(const char* program, char* const* words) const {
    if (!program || !words || !words[0])
        return Match::None;
    if (isNamedBy(program))
        return matchArguments(words + 1);
    if (isPython_ && isPythonInterpreter(program)) {
        char* const* script = words + 1;
        while (*script && **script == '-')
            ++script;
        return *script && isNamedBy(*script) ? matchArguments(script + 1) : Match::None;
    }
    // As in sh -c "sleep 1; /usr/bin/app".
    const bool isShellLine = std::string_view(program).ends_with("sh") && words[1] &&
                             std::string_view(words[1]) == "-c" && words[2];
    const auto isInLine = [&](const File& file) {
        return std::string_view(words[2]).find(file.path) != std::string_view::npos;
    };
    return isShellLine && std::ranges::any_of(files_, isInLine) ? Match::OtherArguments : Match::None;
}

} // namespace reprise::probe
