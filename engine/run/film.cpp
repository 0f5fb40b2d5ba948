#include "engine/run/film.h"

#include "formats/pixels.h"
#include "formats/text.h"

namespace reprise {
namespace {

// The oldest frames of a very long run go first.
constexpr std::size_t mostBytes = std::size_t{64} << 20;

std::size_t sizeOf(const json::object& frame) {
    const auto* pixels = frame.if_contains("pixels");
    return pixels ? pixels->as_string().size() : 0;
}

} // namespace

void Film::add(const Answer& answer) {
    json::array waited = arrayAt(current_, "waited");
    for (const auto& wait : answer.waited)
        waited.push_back(wait);
    if (answer.frame.contains("box") || (!answer.frame.empty() && !current_.contains("pixels")))
        current_ = answer.frame;
    current_["waited"] = std::move(waited);
}

void Film::endStep(std::size_t at) {
    const std::size_t written = driver_.outputBytes();
    if (written > outputSeen_) {
        // Masked before it is cut, which could split a secret.
        const std::string raw = driver_.outputTail();
        const std::size_t old = raw.size() - std::min(raw.size(), written - outputSeen_);
        const std::string masked = secrets_.redact(raw);
        current_["output"] =
            validUtf8(masked.substr(std::min(masked.size(), secrets_.redact(raw.substr(0, old)).size())));
    }
    outputSeen_ = written;
    bytes_ += sizeOf(current_);
    frames_[at] = std::exchange(current_, {});
    while (bytes_ > mostBytes) {
        bytes_ -= sizeOf(frames_.begin()->second);
        frames_.erase(frames_.begin());
    }
}

void Film::develop(Journal& journal, const std::string& actor, bool appAnswers) {
    if (appAnswers)
        add(driver_.ask({.op = "flush", .timeout = std::chrono::seconds(2), .film = true}));
    endStep(SIZE_MAX);
    std::string previous;
    for (auto& [at, frame] : frames_) {
        const std::string pixels = textAt(frame, "pixels");
        frame.erase("pixels");
        const std::string outline = secrets_.redactOutline(textAt(frame, "outline"));
        secrets_.redactResult(frame);
        frame["outline"] = outline;
        if (at != SIZE_MAX)
            frame["at"] = at;
        if (!pixels.empty() && pixels == previous)
            frame["samePicture"] = true;
        else if (!pixels.empty())
            frame["png"] =
                toBase64(pngOf(fromBase64(pixels), numberAt(frame, "width"), numberAt(frame, "height")));
        previous = pixels.empty() ? previous : pixels;
        journal.append(actor, events::Noted{"frame", std::move(frame)});
    }
}

} // namespace reprise
