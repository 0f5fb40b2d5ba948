#pragma once

#include "formats/model/app_error.h"

#include <cstdint>
#include <optional>

/// The file in which the probe tells of errors, crashes and the app's exit. Unlike the socket, it can be
/// written from any thread, from a signal handler, and after the application object has gone.
///
/// A record is a start byte, five fields with a separator between them, and an end byte. The fields are those
/// of `Fault`, in order.
namespace reprise::wire {

constexpr char faultStart = '\x1e';
constexpr char faultSeparator = '\x1f';
constexpr char faultEnd = '\x1d';

/// The file lies beside the probe's socket, with this after its name.
constexpr const char* faultFileEnding = ".faults";

/// The value is the letter that stands in the file.
enum class FaultKind : char {
    Exception = 'p',
    Qml = 'q',
    Critical = 'c',
    /// Its text is the number of the signal.
    Crash = 's',
    /// Its text is the exit code.
    Exit = 'x',
    /// The app has asked for the exit code that is its text, at this place in its code.
    ExitAsked = 'a',
    /// The host has asked where the GUI thread is.
    Freeze = 'f'
};

struct Fault {
    FaultKind kind = FaultKind::Critical;
    std::string text;
    /// The thread's return addresses, innermost first. The file has them in decimal, one a line.
    std::vector<std::uintptr_t> addresses;
    /// Where the process had its libraries, as the system lists that.
    std::string memoryMap;
    /// Innermost first. The file has one on each line that starts with two spaces, as Python prints them.
    Strings scriptFrames;

    /// Nothing unless it is one of the app's errors.
    std::optional<AppErrorKind> errorKind() const;
    /// The signal or the exit code.
    int number() const;
};

/// Takes the complete records from the start of `bytes`, and leaves one that is still being written.
std::vector<Fault> takeFaults(std::string& bytes);

} // namespace reprise::wire
