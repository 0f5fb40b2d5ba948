#include "formats/wire.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

/// The messages are the same however the bytes are cut up on their way.
void fuzz(std::string_view input) {
    const auto messagesBy = [&](std::size_t piece) {
        std::string all;
        wire::Decoder decoder;
        for (std::size_t at = 0; at < input.size(); at += piece) {
            decoder.feed(input.substr(at, piece));
            while (const auto message = decoder.next())
                all += wire::encode(*message);
        }
        return all;
    };
    require(messagesBy(input.size()) == messagesBy(1 + input.size() % 7));
}
