#include "engine/os/terminal.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <iostream>

namespace reprise {

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) == 1;
}

std::size_t terminalWidth(std::FILE* stream) {
    winsize size{};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    return size.ws_col;
}

// Asio would make standard input non-blocking, also for the shell and the app that share it.
InputRead readStandardInput(std::string& bytes, const Cancelled& cancelled) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    do {
        if (isCancelled(cancelled))
            return InputRead::Cancelled;
    } while (poll(&input, 1, cancelled ? static_cast<int>(cancellationInterval.count()) : -1) <= 0);

    std::array<char, 65536> buffer;
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count <= 0)
        return InputRead::End;
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
    return InputRead::Some;
}

void writeOutputLine(const std::string& line) {
    std::cout << line << std::endl;
}

bool isStandardOutputClosed() {
    // With no event asked for, only an error or a hang-up is reported.
    pollfd output{STDOUT_FILENO, 0, 0};
    return poll(&output, 1, 0) > 0;
}

} // namespace reprise
