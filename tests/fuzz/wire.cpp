#include "formats/wire/wire.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

/// The messages are the same however the bytes are cut up on their way.
void fuzz(std::string_view input) {
    const auto messagesBy = [&](std::size_t piece) {
        std::string fromHost;
        std::string fromProbe;
        wire::MessageReader asHost;
        wire::MessageReader asProbe;
        for (std::size_t at = 0; at < input.size(); at += piece) {
            asHost.feed(input.substr(at, piece));
            asProbe.feed(input.substr(at, piece));
            while (const auto message = asHost.nextProbeMessage())
                fromProbe += wire::encodeProbeMessage(*message);
            while (const auto message = asProbe.nextHostMessage())
                fromHost += wire::encodeHostMessage(*message);
        }
        return fromHost + fromProbe;
    };
    require(messagesBy(input.size()) == messagesBy(1 + input.size() % 7));
}
