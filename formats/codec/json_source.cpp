#include "formats/codec/json_source.h"

#include "formats/base/text.h"
#include "formats/model/fields.h"

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>

#include <set>

namespace reprise {
namespace {

using Error = boost::system::error_code;

/// Builds the value and notes where each part of it stands. The names are those that basic_parser calls.
class LineKeeper {
public:
    static constexpr std::size_t max_object_size = json::object::max_size();
    static constexpr std::size_t max_array_size = json::array::max_size();
    static constexpr std::size_t max_key_size = json::string::max_size();
    static constexpr std::size_t max_string_size = json::string::max_size();

    int line = 1;
    std::vector<int> lines;
    std::string repeatedKey;
    json::value_stack stack;

    bool on_document_begin(Error&) {
        stack.reset();
        return true;
    }
    bool on_document_end(Error&) { return true; }
    bool on_object_begin(Error&) { return open(false); }
    bool on_array_begin(Error&) { return open(true); }
    bool on_object_end(std::size_t size, Error&) {
        stack.push_object(size);
        levels_.pop_back();
        return true;
    }
    bool on_array_end(std::size_t size, Error&) {
        stack.push_array(size);
        levels_.pop_back();
        return true;
    }
    bool on_key_part(json::string_view part, std::size_t, Error&) { return keep(part); }
    bool on_key(json::string_view part, std::size_t, Error& error) {
        const std::string key = take(part);
        stack.push_key(key);
        lines.push_back(line);
        if (levels_.back().keys.insert(key).second)
            return true;
        repeatedKey = key;
        error = json::error::syntax;
        return false;
    }
    bool on_string_part(json::string_view part, std::size_t, Error&) { return keep(part); }
    bool on_string(json::string_view part, std::size_t, Error&) {
        stack.push_string(take(part));
        return placed();
    }
    bool on_number_part(json::string_view, Error&) { return true; }
    bool on_int64(std::int64_t number, json::string_view, Error&) {
        stack.push_int64(number);
        return placed();
    }
    bool on_uint64(std::uint64_t number, json::string_view, Error&) {
        stack.push_uint64(number);
        return placed();
    }
    bool on_double(double number, json::string_view, Error&) {
        stack.push_double(number);
        return placed();
    }
    bool on_bool(bool flag, Error&) {
        stack.push_bool(flag);
        return placed();
    }
    bool on_null(Error&) {
        stack.push_null();
        return placed();
    }
    bool on_comment_part(json::string_view, Error&) { return true; }
    bool on_comment(json::string_view, Error&) { return true; }

private:
    struct Level {
        bool isList = false;
        std::set<std::string> keys;
    };

    bool keep(std::string_view part) {
        pieces_ += part;
        return true;
    }
    std::string take(std::string_view last) { return std::exchange(pieces_, {}).append(last); }
    bool placed() {
        if (levels_.empty() || levels_.back().isList)
            lines.push_back(line);
        return true;
    }
    bool open(bool isList) {
        placed();
        levels_.push_back({isList});
        return true;
    }

    std::vector<Level> levels_;
    std::string pieces_;
};

/// Visits the value and all that is in it, in the order in which they start, with the JSON Pointer to each.
void forEachValue(const json::value& value, const std::string& pointer,
                  const std::function<void(const std::string&)>& visit) {
    visit(pointer);
    if (const auto* members = value.if_object())
        for (const auto& member : *members)
            forEachValue(member.value(), pointerInto(pointer, member.key()), visit);
    if (const auto* items = value.if_array())
        for (std::size_t index = 0; index < items->size(); ++index)
            forEachValue((*items)[index], pointerInto(pointer, std::to_string(index)), visit);
}

std::string explain(const Error& error, std::string_view line, std::size_t column) {
    if (validUtf8(line) != line)
        return "this line is not UTF-8. Save the file as UTF-8.";
    if (error == json::error::too_deep)
        return "nested too deeply: a file may have 64 levels.";
    if (error == json::error::extra_data)
        return "there is more text after the closing bracket. A file holds one JSON value.";
    return "not valid JSON at column " + std::to_string(column + 1) +
           ". Look for a missing comma, bracket or straight double quote here or just before.";
}

} // namespace

std::string decodeFile(std::string_view bytes) {
    return isUtf16(bytes) ? utf16ToUtf8(bytes)
                          : std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

JsonSource::JsonSource(std::string_view bytes, const std::string& fileName) : fileName_(fileName) {
    const std::string text = replaced(replaced(decodeFile(bytes), "\r\n", "\n"), "\r", "\n") + "\n";
    if (text.find_first_not_of(" \t\n") == std::string::npos)
        throw faultAt(1, "the file is empty.");
    json::parse_options options;
    options.allow_comments = true;
    options.allow_trailing_commas = true;
    options.max_depth = 64;
    json::basic_parser<LineKeeper> parser(options);
    LineKeeper& keeper = parser.handler();
    const auto refuse = [&](const std::string& why) { return faultAt(keeper.line, why); };
    // The parser reports no positions, so it is fed a line at a time.
    Error error;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n') + 1);
        rest.remove_prefix(line.size());
        const std::size_t used = parser.write_some(!rest.empty(), line.data(), line.size(), error);
        if (!keeper.repeatedKey.empty())
            throw refuse("the field " + inQuotes(keeper.repeatedKey) + " appears twice. Keep one.");
        if (error == json::error::incomplete)
            throw refuse("the file ends early. Close every bracket and quote.");
        if (!error && used < line.size())
            error = json::error::extra_data;
        if (error)
            throw refuse(explain(error, line, used));
        ++keeper.line;
    }
    value_ = keeper.stack.release();
    lines_ = std::move(keeper.lines);
}

Refusal JsonSource::faultAt(int line, const std::string& message) const {
    return badInput(fileName_ + ":" + std::to_string(line) + ": " + message);
}

int JsonSource::lineOf(const std::string& pointer) const {
    int line = 0;
    std::size_t position = 0;
    forEachValue(value_, "", [&](const std::string& each) {
        if (pointer == each || pointer.starts_with(each + "/"))
            line = lines_.at(position);
        ++position;
    });
    return line;
}

} // namespace reprise
