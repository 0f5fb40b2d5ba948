#include "engine/log/recording.h"
#include "engine/run/frame_pictures.h"
#include "formats/base/line_diff.h"
#include "formats/codec/model_json.h"
#include "formats/files/ledger.h"
#include "formats/reports/junit.h"
#include "formats/reports/pages/coverage_page.h"
#include "formats/reports/results_file.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

namespace {

/// Each line is the kind of an event, a space, and its payload.
void readAsLog(std::string_view input) {
    Recording recording;
    FrameDecoder frames;
    std::int64_t seq = 0;
    for (const std::string& line : splitLines(input)) {
        const std::string kind = line.substr(0, line.find(' '));
        Event event{.seq = ++seq, .recording = 1, .change = decodeChange(kind, line.substr(kind.size()))};
        if (auto* frame = std::get_if<events::FrameTaken>(&event.change))
            frames.decode(*frame);
        apply(recording, event);
    }
}

} // namespace

/// What Reprise has stored, and reads again after a disk or a person may have damaged it.
void fuzz(std::string_view input) {
    mayRefuse([&] { readAsLog(input); });
    mayRefuse([&] { writeLedger(readLedger(input)); });
    mayRefuse([&] { writeJUnit(decodeReport(input, "results.json").outcomes); });
    mayRefuse([&] { coveragePage(parseAs<Coverage>(parseJson(input))); });
}
