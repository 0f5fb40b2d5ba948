#include "formats/event.h"

namespace reprise {
namespace {

using namespace events;

json::object encodeEntry(const Entry& entry) {
    json::object object{{"step", entry.step}, {"author", entry.author}};
    json::array groups;
    for (const auto& group : entry.groups)
        groups.push_back(json::object{{"id", group.id}, {"say", group.say}});
    if (!groups.empty())
        object["groups"] = std::move(groups);
    if (entry.leavesDialog)
        object["leavesDialog"] = true;
    if (!entry.plugins.empty())
        object["plugins"] = toArray(entry.plugins);
    if (!entry.fingerprints.empty())
        object["fingerprints"] = entry.fingerprints;
    return object;
}

Entry decodeEntry(const json::object& object) {
    Entry entry{objectAt(object, "step"),       textAt(object, "author"),   {},
                flagAt(object, "leavesDialog"), textsAt(object, "plugins"), objectAt(object, "fingerprints")};
    for (const auto& group : arrayAt(object, "groups"))
        entry.groups.push_back({numberAt(group.as_object(), "id"), textAt(group.as_object(), "say")});
    return entry;
}

json::array encodeEntries(const std::vector<Entry>& entries) {
    json::array array;
    for (const auto& entry : entries)
        array.push_back(encodeEntry(entry));
    return array;
}

std::vector<Entry> decodeEntries(const json::array& array) {
    std::vector<Entry> entries;
    for (const auto& entry : array)
        entries.push_back(decodeEntry(entry.as_object()));
    return entries;
}

StoredChange encode(const Started& event) {
    return {"started",
            {{"purpose", event.purpose},
             {"host", event.host},
             {"projectFolder", event.projectFolder},
             {"testsFolder", event.testsFolder},
             {"header", event.header}}};
}
StoredChange encode(const Resumed& event) {
    return {"resumed", {{"host", event.host}}};
}
StoredChange encode(const Stopped&) {
    return {"stopped", {}};
}
StoredChange encode(const Loaded& event) {
    return {"loaded",
            {{"file", event.file},
             {"digest", event.digest},
             {"header", event.test.header},
             {"entries", encodeEntries(event.test.entries)}}};
}
StoredChange encode(const Inserted& event) {
    return {"step", {{"at", event.at}, {"entry", encodeEntry(event.entry)}}};
}
StoredChange encode(const CheckAdded& event) {
    return {"check",
            {{"at", event.at},
             {"check", event.check},
             {"leavesDialog", event.leavesDialog},
             {"fingerprints", event.fingerprints}}};
}
StoredChange encode(const Edited& event) {
    return {"edited", {{"at", event.at}, {"step", event.step}}};
}
StoredChange encode(const Deleted& event) {
    return {"deleted", {{"at", event.at}, {"count", event.count}}};
}
StoredChange encode(const Moved& event) {
    return {"moved", {{"from", event.from}, {"to", event.to}}};
}
StoredChange encode(const Grouped& event) {
    return {"grouped", {{"at", event.at}, {"count", event.count}, {"say", event.say}}};
}
StoredChange encode(const Rewritten& event) {
    return {"rewritten",
            {{"at", event.at},
             {"count", event.count},
             {"entries", encodeEntries(event.entries)},
             {"why", event.why},
             {"what", event.what}}};
}
StoredChange encode(const Undone&) {
    return {"undone", {}};
}
StoredChange encode(const Restored& event) {
    return {"restored", {{"rev", event.rev}, {"entries", encodeEntries(event.entries)}}};
}
StoredChange encode(const Exported& event) {
    return {"exported", {{"file", event.file}, {"digest", event.digest}}};
}
StoredChange encode(const Replayed& event) {
    return {"replayed", {{"at", event.at}, {"result", event.result}}};
}
StoredChange encode(const Noted& event) {
    return {event.kind, event.details};
}

} // namespace

StoredChange encodeChange(const Change& change) {
    return std::visit([](const auto& event) { return encode(event); }, change);
}

Change decodeChange(const StoredChange& stored) {
    const std::string& kind = stored.kind;
    const json::object& payload = stored.payload;
    const auto position = [&](std::string_view key) {
        return static_cast<std::size_t>(numberAt(payload, key));
    };
    if (kind == "started")
        return Started{textAt(payload, "purpose"), textAt(payload, "host"), textAt(payload, "projectFolder"),
                       textAt(payload, "testsFolder"), objectAt(payload, "header")};
    if (kind == "resumed")
        return Resumed{textAt(payload, "host")};
    if (kind == "stopped")
        return Stopped{};
    if (kind == "loaded")
        return Loaded{textAt(payload, "file"),
                      textAt(payload, "digest"),
                      {objectAt(payload, "header"), decodeEntries(arrayAt(payload, "entries"))}};
    if (kind == "step")
        return Inserted{position("at"), decodeEntry(objectAt(payload, "entry"))};
    if (kind == "check")
        return CheckAdded{position("at"), objectAt(payload, "check"), flagAt(payload, "leavesDialog"),
                          objectAt(payload, "fingerprints")};
    if (kind == "edited")
        return Edited{position("at"), objectAt(payload, "step")};
    if (kind == "deleted")
        return Deleted{position("at"), position("count")};
    if (kind == "moved")
        return Moved{position("from"), position("to")};
    if (kind == "grouped")
        return Grouped{position("at"), position("count"), textAt(payload, "say")};
    if (kind == "rewritten")
        return Rewritten{position("at"), position("count"), decodeEntries(arrayAt(payload, "entries")),
                         textAt(payload, "why"), textAt(payload, "what")};
    if (kind == "undone")
        return Undone{};
    if (kind == "restored")
        return Restored{numberAt(payload, "rev"), decodeEntries(arrayAt(payload, "entries"))};
    if (kind == "exported")
        return Exported{textAt(payload, "file"), textAt(payload, "digest")};
    if (kind == "replayed")
        return Replayed{position("at"), objectAt(payload, "result")};
    return Noted{kind, payload};
}

} // namespace reprise
