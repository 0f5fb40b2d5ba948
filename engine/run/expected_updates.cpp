#include "engine/run/expected_updates.h"

#include "formats/codec/json_edit.h"
#include "formats/codec/json_source.h"
#include "formats/files/step_list.h"
#include "formats/files/test_file.h"
#include "formats/steps/step_texts.h"

#include <mutex>

namespace reprise {
namespace {

Strings textsOfContent(const std::optional<TableRows>& table, Strings outline) {
    for (const Strings& row : table.value_or(TableRows()))
        outline.insert(outline.end(), row.begin(), row.end());
    return outline;
}

/// One row or line on each line of the file, so that version control shows what has changed.
template <class Item>
std::string itemPerLine(const std::vector<Item>& items) {
    Strings lines;
    for (const Item& item : items)
        lines.push_back("\n        " + flatJson(toJsonValue(item)));
    return "[" + joined(lines, ",") + (lines.empty() ? "]" : "\n      ]");
}

/// In a step that is written as {"action":"expect", …}, the first check is the step itself.
std::string pointerToCheck(const json::value& step, std::size_t position) {
    if (!isSpeltAsExpect(step))
        return "/checks/" + std::to_string(position);
    return position == 0 ? "" : "/checks/" + std::to_string(position - 1);
}

} // namespace

Check withNewContent(Check written, const wire::UpdatedCheck& replaced, const Check& updated,
                     const std::string& runDir) {
    const Strings spelt = textsOfContent(written.table, written.outlineLines());
    const Strings filled = textsOfContent(replaced.table, replaced.outline.value_or(Strings()));
    std::map<std::string, std::string> spellings;
    for (std::size_t index = 0; index < spelt.size() && spelt.size() == filled.size(); ++index)
        spellings.emplace(filled[index], spelt[index]);
    const auto respell = [&](Strings texts) {
        for (std::string& text : texts)
            text = spellings.contains(text) ? spellings.at(text) : generalisedText(text, runDir);
        return texts;
    };
    if (updated.table) {
        TableRows& rows = written.table.emplace();
        std::ranges::transform(*updated.table, std::back_inserter(rows), respell);
    }
    if (updated.outline)
        written.outline = respell(updated.outlineLines());
    return written;
}

void storeUpdatedChecks(const fs::path& file, std::size_t at, const Step& before, const Step& after,
                        const std::vector<std::size_t>& positions) {
    // Repeats of one test may run side by side.
    static std::mutex writing;
    const std::lock_guard lock(writing);
    const std::string bytes = readFile(file);
    const std::vector<Entry> entries = readTestFile(bytes, file.string()).entries;
    const JsonSource source(bytes, file.string());
    std::vector<JsonEdit> edits;
    for (const std::size_t position : positions) {
        const Check& check = after.checks.at(position);
        const bool isThere = at < entries.size() && position < entries[at].step.checks.size();
        if (!isThere || entries[at].step.checks[position].target != before.checks.at(position).target ||
            entries[at].step.kind().name != before.kind().name)
            throw conflict(file.string() +
                           " was changed during the run, so it is left alone. Update it again.");
        const std::string step = stepPointersIn(source.value()).at(at);
        const std::string pointer = step + pointerToCheck(source.value().at_pointer(step), position);
        if (check.table)
            edits.push_back({pointer + "/table", itemPerLine(*check.table)});
        if (check.outline)
            edits.push_back({pointer + "/outline", itemPerLine(check.outlineLines())});
    }
    writeAtomically(fs::canonical(file), edited(bytes, edits), Existing::Replace);
}

} // namespace reprise
