#include "engine/run/trace_recorder.h"

#include "engine/run/frame_pictures.h"
#include "formats/reports/pages/trace_page.h"

#include <utility>

namespace reprise {
namespace {

// The oldest frames of a run on a large screen are dropped to stay under this.
constexpr std::size_t mostPixelBytes = std::size_t{64} << 20;

} // namespace

void TraceRecorder::add(const AppResponse& response) {
    current_.waited.insert(current_.waited.end(), response.waited.begin(), response.waited.end());
    // A step may be several requests. A frame that marks a target is the best one to show.
    if (response.frame && (response.frame->box || current_.frame.pixels.empty()))
        current_.frame = *response.frame;
}

std::string TraceRecorder::takeNewOutput() {
    const std::size_t written = driver_.outputBytes();
    const std::size_t seen = std::exchange(outputSeen_, written);
    if (written <= seen)
        return {};
    // The whole tail is masked before it is cut, because the cut could split a secret.
    const SecretMask mask = secrets_.mask();
    const std::string tail = driver_.outputTail();
    const std::string masked = mask.text(tail);
    const std::size_t oldBytes = tail.size() - std::min(tail.size(), written - seen);
    return validUtf8(masked.substr(std::min(masked.size(), mask.text(tail.substr(0, oldBytes)).size())));
}

void TraceRecorder::endStep(std::size_t at) {
    endFrame(at);
}

void TraceRecorder::addFailure(std::size_t at, const Target& checked) {
    add(driver_.request(
        {.operation = wire::Flush{.boxed = checked}, .timeout = std::chrono::seconds(2), .trace = true}, {}));
    current_.ofFailure = true;
    endFrame(at);
}

void TraceRecorder::endFrame(std::optional<std::size_t> at) {
    current_.at = at;
    current_.output = takeNewOutput();
    pixelBytes_ += current_.frame.pixels.size();
    frames_.push_back(std::exchange(current_, {}));
    while (pixelBytes_ > mostPixelBytes ||
           (at && *at - frames_.front().at.value_or(*at) >= lastStepsInTrace)) {
        pixelBytes_ -= frames_.front().frame.pixels.size();
        frames_.pop_front();
    }
}

void TraceRecorder::flush(Journal& journal, Actor actor, bool appResponds) {
    if (appResponds)
        add(driver_.request({.operation = wire::Flush(), .timeout = std::chrono::seconds(2), .trace = true},
                            {}));
    endFrame(std::nullopt);

    const SecretMask mask = secrets_.mask();
    FrameEncoder pictures;
    for (; !frames_.empty(); frames_.pop_front()) {
        events::FrameTaken& taken = frames_.front();
        pixelBytes_ -= taken.frame.pixels.size();
        pictures.encode(taken);
        taken.frame.outline = mask.outline(taken.frame.outline);
        mask.apply(taken);
        journal.append(actor, std::move(taken));
    }
}

} // namespace reprise
