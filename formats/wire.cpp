#include "formats/wire.h"

#include "formats/refusal.h"

#include <boost/json/serialize.hpp>

namespace reprise::wire {

std::string encode(const json::object& message) {
    return json::serialize(message) + "\n";
}

std::optional<json::object> Decoder::next() {
    const auto end = buffer_.find('\n', searched_);
    if (end == std::string::npos) {
        searched_ = buffer_.size();
        return std::nullopt;
    }
    const std::string line = buffer_.substr(0, end);
    buffer_.erase(0, end + 1);
    searched_ = 0;
    json::value message = parseJson(line);
    if (!message.is_object())
        throw badInput("a message must be a JSON object");
    return std::move(message.get_object());
}

json::object failure(const std::string& reason, const std::string& message,
                     const std::vector<std::string>& details) {
    return {{"passed", false}, {"reason", reason}, {"message", message}, {"details", toArray(details)}};
}

} // namespace reprise::wire
