#pragma once

#include "formats/codec/schema.h"

#include <vector>

namespace reprise {

/// As UTF-8 with no byte order mark.
std::string decodeFile(std::string_view bytes);

/// JSON as people save it: with a byte order mark, CRLF, comments or trailing commas.
class JsonSource {
public:
    /// Throws Refusal with a message that starts "FILE:LINE: ".
    JsonSource(std::string_view bytes, const std::string& fileName);

    const json::value& value() const { return value_; }
    /// Gives what `read` makes of the value. A SchemaError becomes a Refusal that starts "FILE:LINE: ".
    template <class Read>
    auto readWith(const Read& read) const {
        try {
            return read(value_);
        } catch (const SchemaError& error) {
            throw faultAt(lineOf(error.pointer()), error.what());
        }
    }

private:
    /// The line of the value at a JSON Pointer, or of its nearest container.
    int lineOf(const std::string& pointer) const;
    Refusal faultAt(int line, const std::string& message) const;

    std::string fileName_;
    json::value value_;
    /// The line of each value, in the order in which they start. A member has the line of its name.
    std::vector<int> lines_;
};

} // namespace reprise
