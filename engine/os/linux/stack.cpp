#include "engine/os/stack.h"

#include "engine/os/files.h"
#include "formats/base/text.h"

#include <boost/core/demangle.hpp>
#include <dwarf.h>
#include <elfutils/libdwfl.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <memory>
#include <span>
#include <sstream>
#include <utility>

namespace reprise {
namespace {

template <class Object>
using Allocated = std::unique_ptr<Object, decltype([](Object* object) { std::free(object); })>;

std::string libraryOf(Dwfl_Module* module) {
    const char* path =
        module ? dwfl_module_info(module, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr)
               : nullptr;
    return path ? fs::path(path).filename().string() : "an unknown library";
}

/// Such as "+0x1a2b". In a stripped program nothing else tells one frame from another.
std::string offsetIn(Dwfl_Module* module, Dwarf_Addr address) {
    Dwarf_Addr start = 0;
    if (!module || !dwfl_module_info(module, nullptr, &start, nullptr, nullptr, nullptr, nullptr, nullptr))
        return {};
    std::ostringstream text;
    text << "+0x" << std::hex << address - start;
    return text.str();
}

std::string placeOf(const char* file, Dwarf_Word line) {
    return file ? " at " + std::string(file) + ":" + std::to_string(line) : "";
}

/// Where an inlined function was called.
std::string callSiteOf(Dwarf_Die* unit, Dwarf_Die* inlined) {
    Dwarf_Attribute attribute{};
    Dwarf_Word file = 0;
    Dwarf_Word line = 0;
    Dwarf_Files* files = nullptr;
    if (dwarf_formudata(dwarf_attr(inlined, DW_AT_call_file, &attribute), &file) != 0 ||
        dwarf_formudata(dwarf_attr(inlined, DW_AT_call_line, &attribute), &line) != 0 ||
        dwarf_getsrcfiles(unit, &files, nullptr) != 0)
        return {};
    return placeOf(dwarf_filesrc(files, file, nullptr, nullptr), line);
}

/// Adds the function at this address, after those that are inlined into it there.
void addFramesAt(Dwfl_Module* module, Dwarf_Addr address, Strings& frames) {
    constexpr std::size_t longestName = 160;
    int line = 0;
    Dwfl_Line* source = module ? dwfl_module_getsrc(module, address) : nullptr;
    const char* file = source ? dwfl_lineinfo(source, nullptr, &line, nullptr, nullptr, nullptr) : nullptr;
    std::string place = placeOf(file, line);

    Dwarf_Addr bias = 0;
    Dwarf_Die* unit = file ? dwfl_module_addrdie(module, address, &bias) : nullptr;
    Dwarf_Die* found = nullptr;
    const int innermost = unit ? dwarf_getscopes(unit, address - bias, &found) : 0;
    const Allocated<Dwarf_Die> lexical(std::exchange(found, nullptr));
    const int count = innermost > 0 ? dwarf_getscopes_die(lexical.get(), &found) : 0;
    const Allocated<Dwarf_Die> scopes(found);
    for (Dwarf_Die& scope : std::span(scopes.get(), std::max(count, 0))) {
        if (dwarf_tag(&scope) != DW_TAG_inlined_subroutine)
            continue;
        const char* name = dwarf_diename(&scope);
        frames.push_back(clipped(name ? name : "?", longestName) +
                         std::exchange(place, callSiteOf(unit, &scope)));
    }
    const char* symbol = module ? dwfl_module_addrname(module, address) : nullptr;
    const std::string name =
        symbol ? boost::core::demangle(std::string(symbol, std::strcspn(symbol, "@")).c_str()) : "?";
    frames.push_back(clipped(name, longestName) + (place.empty() ? " in " + libraryOf(module) : place) +
                     (symbol || !place.empty() ? "" : offsetIn(module, address)));
}

} // namespace

Strings nativeFramesOf(const wire::Fault& fault) {
    // Unlike the standard search for debug information, this one asks no server.
    static const Dwfl_Callbacks callbacks{.find_elf = dwfl_linux_proc_find_elf,
                                          .find_debuginfo = dwfl_build_id_find_debuginfo};
    if (fault.addresses.empty())
        return {};
    std::string map = fault.memoryMap;
    const std::unique_ptr<Dwfl, void (*)(Dwfl*)> session(dwfl_begin(&callbacks), dwfl_end);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> mapFile(fmemopen(map.data(), map.size(), "r"),
                                                                  std::fclose);
    if (!session || !mapFile || dwfl_linux_proc_maps_report(session.get(), mapFile.get()) != 0)
        return {};
    dwfl_report_end(session.get(), nullptr, nullptr);

    const auto moduleAt = [&](std::uintptr_t address) { return dwfl_addrmodule(session.get(), address); };
    const auto isOfProbe = [&](std::uintptr_t address) {
        return libraryOf(moduleAt(address)).starts_with("libreprise-");
    };
    const auto end = fault.addresses.end();
    auto first = std::find_if_not(std::find_if(fault.addresses.begin(), end, isOfProbe), end, isOfProbe);
    // A signal handler returns through a frame of the C library, and a message comes through Qt's logging.
    const bool isOfSignal = fault.kind == wire::FaultKind::Crash || fault.kind == wire::FaultKind::Freeze;
    if (isOfSignal && first != end)
        ++first;
    const auto isOfQtCore = [&](std::uintptr_t address) {
        const std::string library = libraryOf(moduleAt(address));
        return library.starts_with("libQt6Core") || library.starts_with("libQt5Core");
    };
    while (fault.errorKind() && first != end && isOfQtCore(*first))
        ++first;

    Strings frames;
    for (auto address = first; address != end; ++address) {
        // A return address may already belong to the line after the call.
        if (!isOfProbe(*address))
            addFramesAt(moduleAt(*address), isOfSignal && address == first ? *address : *address - 1, frames);
    }
    return frames;
}

void requestStack(int pid) {
    kill(pid, SIGURG);
}

} // namespace reprise
