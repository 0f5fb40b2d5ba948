#pragma once

#include <sys/stat.h>

#include <string>
#include <vector>

namespace reprise::probe {

/// Tells whether a command runs the app of this process again. Only the constructor allocates, so the rest
/// may be used between fork and exec.
class OwnProgram {
public:
    enum class Match { None, OtherArguments, SameArguments };

    /// `launched` is the program that the host has started.
    explicit OwnProgram(const std::string& launched);

    Match match(const char* program, char* const* words) const;

private:
    struct File {
        std::string path;
        std::string name;
        dev_t device = 0;
        ino_t inode = 0;
    };

    void addFile(const std::string& path);
    bool isNamedBy(const char* word) const;
    /// Fewer arguments count as the same, because an app may leave out the documents that it was given.
    Match matchArguments(char* const* words) const;

    /// The executable or the Python script, and a wrapper script.
    std::vector<File> files_;
    bool isPython_ = false;
    /// Of `python -m`.
    std::string module_;
    std::vector<std::string> arguments_;
};

} // namespace reprise::probe
