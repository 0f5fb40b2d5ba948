#include "formats/codec/json_edit.h"

#include "formats/base/text.h"
#include "formats/codec/json_source.h"
#include "formats/model/fields.h"

#include <boost/algorithm/string/split.hpp>

#include <algorithm>
#include <span>

namespace reprise {
namespace {

struct Splice {
    std::size_t begin;
    std::size_t end;
    const JsonEdit* edit;
};

/// Finds where values begin and end, which Boost's parser does not tell.
class Scanner {
public:
    Scanner(const std::string& text, const std::vector<JsonEdit>& edits) : text_(text), edits_(edits) {
        at_ = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
        value({});
    }

    /// In the order of the text.
    std::vector<Splice> splices;

private:
    char next() {
        while (at_ < text_.size()) {
            if (text_.compare(at_, 2, "//") == 0)
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            else if (text_.compare(at_, 2, "/*") == 0)
                at_ = std::min(text_.find("*/", at_ + 2), text_.size() - 2) + 2;
            else if (std::string_view(" \t\r\n,:").find(text_[at_]) != std::string_view::npos)
                ++at_;
            else
                return text_[at_];
        }
        return '}';
    }

    std::string_view string() {
        const std::size_t begin = at_++;
        while (at_ < text_.size() && text_[at_] != '"')
            at_ += text_[at_] == '\\' ? 2 : 1;
        return std::string_view(text_).substr(begin, ++at_ - begin);
    }

    void value(const std::string& pointer) {
        const char first = next();
        const std::size_t begin = at_;
        if (first == '{' || first == '[') {
            ++at_;
            for (std::size_t index = 0; next() != '}' && next() != ']'; ++index)
                value(pointerInto(pointer, first == '[' ? std::to_string(index)
                                                        : std::string(parseJson(string()).as_string())));
            ++at_;
        } else if (first == '"') {
            string();
        } else {
            at_ = text_.find_first_of(",]} \t\r\n/", at_ + 1);
        }
        if (const auto edit = std::ranges::find(edits_, pointer, &JsonEdit::pointer); edit != edits_.end())
            splices.push_back({begin, at_, &*edit});
    }

    const std::string& text_;
    const std::vector<JsonEdit>& edits_;
    std::size_t at_ = 0;
};

std::string asUtf8(std::string_view bytes) {
    return isUtf16(bytes) ? utf16ToUtf8(bytes) : std::string(bytes);
}

std::string spliced(const std::string& text, std::size_t from, std::size_t to,
                    std::span<const Splice> splices) {
    const bool hasReturns = text.find("\r\n") != std::string::npos;
    std::string out;
    for (const auto& splice : splices) {
        out += text.substr(from, splice.begin - from) +
               (hasReturns ? replaced(splice.edit->text, "\n", "\r\n") : splice.edit->text);
        from = splice.end;
    }
    return out + text.substr(from, to - from);
}

Strings linesOf(const std::string& text) {
    Strings lines;
    boost::split(lines, text, [](char byte) { return byte == '\n'; });
    return lines;
}

/// A hunk with no lines on one side names the line before it.
std::string hunkRange(std::ptrdiff_t line, const Strings& lines) {
    return std::to_string(lines.empty() ? line - 1 : line) + "," + std::to_string(lines.size());
}

} // namespace

JsonSpan spanAt(const std::string& text, const std::string& pointer) {
    const std::vector<JsonEdit> wanted{{pointer, {}, {}}};
    const Splice found = Scanner(text, wanted).splices.at(0);
    return {found.begin, found.end};
}

std::string edited(std::string_view bytes, const std::vector<JsonEdit>& edits) {
    const std::string text = asUtf8(bytes);
    return spliced(text, 0, text.size(), Scanner(text, edits).splices);
}

std::string diffOf(std::string_view bytes, const std::vector<JsonEdit>& edits, const std::string& fileName) {
    const std::string text = asUtf8(bytes);
    const std::vector<Splice> splices = Scanner(text, edits).splices;
    const auto endOfLine = [&](std::size_t at) { return std::min(text.find('\n', at), text.size()); };
    const auto linesIn = [](const std::string& part) { return std::ranges::count(part, '\n') + 1; };
    std::string diff = "--- " + fileName + "\n+++ " + fileName + "\n";
    std::ptrdiff_t grown = 0;
    for (auto first = splices.begin(); first != splices.end();) {
        auto last = first + 1;
        while (last != splices.end() && last->begin < endOfLine((last - 1)->end))
            ++last;
        const std::size_t from = text.rfind('\n', first->begin) + 1;
        const std::size_t to = endOfLine((last - 1)->end);
        Strings old = linesOf(text.substr(from, to - from));
        Strings now = linesOf(spliced(text, from, to, {first, last}));
        auto line = linesIn(text.substr(0, from));
        const bool endsFile = to == text.size();
        // Lines that stay are left out, so that text which is put before or after a value shows as added.
        for (; !endsFile && !old.empty() && !now.empty() && old.back() == now.back(); now.pop_back())
            old.pop_back();
        for (; !endsFile && !old.empty() && !now.empty() && old.front() == now.front(); ++line) {
            old.erase(old.begin());
            now.erase(now.begin());
        }
        const char* ending = endsFile ? "\n\\ No newline at end of file\n" : "\n";
        diff += "@@ -" + hunkRange(line, old) + " +" + hunkRange(line + grown, now) + " @@ " +
                first->edit->about + "\n";
        if (!old.empty())
            diff += "-" + joined(old, "\n-") + ending;
        if (!now.empty())
            diff += "+" + joined(now, "\n+") + ending;
        grown += std::ssize(now) - std::ssize(old);
        first = last;
    }
    return diff;
}

} // namespace reprise
