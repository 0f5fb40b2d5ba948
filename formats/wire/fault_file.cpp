#include "formats/wire/fault_file.h"

#include "formats/base/text.h"

#include <iterator>
#include <sstream>

namespace reprise::wire {
namespace {

Strings scriptFramesIn(const std::string& dump) {
    Strings frames;
    std::istringstream lines(validUtf8(dump));
    for (std::string line; std::getline(lines, line);)
        if (line.starts_with("  ") && line.find("<no Python frame>") == std::string::npos)
            frames.push_back(line.substr(2));
    return frames;
}

Fault parseFault(const std::string& record) {
    std::istringstream fields(record);
    const auto next = [&] {
        std::string field;
        std::getline(fields, field, faultSeparator);
        return field;
    };
    Fault fault{static_cast<FaultKind>(next()[0]), validUtf8(next())};
    std::istringstream numbers(next());
    fault.addresses.assign(std::istream_iterator<std::uintptr_t>(numbers), {});
    fault.memoryMap = next();
    fault.scriptFrames = scriptFramesIn(next());
    return fault;
}

} // namespace

std::optional<AppErrorKind> Fault::errorKind() const {
    switch (kind) {
    case FaultKind::Exception:
        return AppErrorKind::Exception;
    case FaultKind::Qml:
        return AppErrorKind::Qml;
    case FaultKind::Critical:
        return AppErrorKind::Critical;
    default:
        return std::nullopt;
    }
}

int Fault::number() const {
    return std::atoi(text.c_str());
}

std::vector<Fault> takeFaults(std::string& bytes) {
    std::vector<Fault> faults;
    std::size_t done = 0;
    for (auto end = bytes.find(faultEnd); end != std::string::npos; end = bytes.find(faultEnd, done)) {
        // A thread that crashes while it writes leaves a record with no end, which is dropped here.
        if (const auto start = bytes.rfind(faultStart, end); start != std::string::npos && start >= done)
            faults.push_back(parseFault(bytes.substr(start + 1, end - start - 1)));
        done = end + 1;
    }
    bytes.erase(0, done);
    return faults;
}

} // namespace reprise::wire
