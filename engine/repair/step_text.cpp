#include "engine/repair/step_text.h"

#include "formats/base/text.h"
#include "formats/codec/json_edit.h"
#include "formats/codec/json_source.h"
#include "formats/steps/step_json.h"

namespace reprise {
namespace {

constexpr const char* jsonSpaces = " \t\n";

/// The text of one step.
class StepText {
public:
    explicit StepText(std::string text) : text_(std::move(text)), isExpect_(isSpeltAsExpect(value())) {}

    const std::string& text() const { return text_; }

    void retarget(Retarget retarget) {
        if (retarget.check && isExpect_)
            retarget.check = *retarget.check == 0 ? std::nullopt : std::optional(*retarget.check - 1);
        text_ = edited(text_, {{retarget.pointer(), flatJson(toJsonValue(retarget.after)), {}}});
    }

    /// Takes out the checks from this one on, and gives their text. Nothing if there are none.
    std::optional<std::string> cutChecks(std::size_t first) {
        first -= isExpect_ ? 1 : 0;
        json::value rest = value();
        json::value* checks = rest.as_object().if_contains("checks");
        if (!checks || first >= checks->as_array().size())
            return std::nullopt;
        const JsonSpan list = spanAt(text_, "/checks");
        std::string cut;
        if (first == 0) {
            cut = text_.substr(list.begin, list.end - list.begin);
            cutMember(text_.rfind("\"checks\"", list.begin), list.end);
            rest.as_object().stable_erase("checks");
        } else {
            const std::size_t from = spanOfCheck(first - 1).end;
            const std::size_t to = spanOfCheck(checks->as_array().size() - 1).end;
            const std::size_t comma = text_.find_first_not_of(jsonSpaces, from);
            const std::size_t start =
                text_[comma] == ',' ? text_.find_first_not_of(' ', comma + 1) : spanOfCheck(first).begin;
            cut = "[" + text_.substr(start, to - start) + "]";
            text_.erase(from, to - from);
            checks->as_array().resize(first);
        }
        // A comment in an odd place may have misled the cut. The layout is then given up, and not the
        // meaning.
        if (!means(rest))
            text_ = flatJson(rest);
        return cut;
    }

private:
    json::value value() const { return JsonSource(text_, {}).value(); }
    JsonSpan spanOfCheck(std::size_t at) const { return spanAt(text_, "/checks/" + std::to_string(at)); }

    bool means(const json::value& wanted) const {
        try {
            return value() == wanted;
        } catch (const Refusal&) {
            return false;
        }
    }

    /// With one of the commas beside it.
    void cutMember(std::size_t begin, std::size_t end) {
        if (begin == std::string::npos)
            return;
        const std::size_t before = text_.find_last_not_of(jsonSpaces, begin - 1);
        const std::size_t after = text_.find_first_not_of(jsonSpaces, end);
        if (text_[before] == ',')
            begin = before;
        else if (text_[after] == ',')
            end = text_.find_first_not_of(jsonSpaces, after + 1);
        text_.erase(begin, end - begin);
    }

    std::string text_;
    /// In a step that is written as {"action":"expect", …}, the first check is the step itself.
    bool isExpect_;
};

} // namespace

std::string separatorAt(const std::string& file, std::size_t begin) {
    const std::size_t lineStart = file.rfind('\n', begin) + 1;
    const std::string indent = file.substr(lineStart, begin - lineStart);
    return indent.find_first_not_of(jsonSpaces) == std::string::npos ? ",\n" + indent : ", ";
}

std::string repairedStepText(const std::string& file, const std::string& pointer, const Repairs& repairs,
                             const StepAddress& address) {
    const JsonSpan span = spanAt(file, pointer);
    StepText step(replaced(file.substr(span.begin, span.end - span.begin), "\r\n", "\n"));
    for (const Repair& repair : repairs)
        if (const auto* retarget = std::get_if<Retarget>(&repair.change);
            retarget && repair.address == address)
            step.retarget(*retarget);

    // From the last, so that each takes the checks up to the next.
    Strings before;
    Strings after;
    const std::vector<Insertion> insertions = insertionsAt(repairs, address);
    for (auto insertion = insertions.rbegin(); insertion != insertions.rend(); ++insertion) {
        std::string text = flatJson(toJsonValue(insertion->step));
        if (const auto checks = insertion->check ? step.cutChecks(*insertion->check) : std::nullopt)
            text.insert(text.size() - 1, ", \"checks\": " + *checks);
        Strings& side = insertion->check ? after : before;
        side.insert(side.begin(), std::move(text));
    }
    before.push_back(step.text());
    before.insert(before.end(), after.begin(), after.end());
    return joined(before, separatorAt(file, span.begin));
}

} // namespace reprise
