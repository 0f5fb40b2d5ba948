#include "engine/base/base64.h"
#include "engine/run/frame_pictures.h"
#include "engine/run/trace.h"
#include "formats/wire/pixels.h"
#include "tests/unit/fake_driver.h"

#include <random>

using namespace reprise;
using namespace reprise::testing;

namespace {

/// Noise, which does not compress, with a black pixel at each of these positions.
Frame noisyFrame(int width, const std::vector<std::size_t>& marks) {
    constexpr int height = 40;
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) * height);
    std::ranges::generate(pixels, std::minstd_rand());
    for (const std::size_t mark : marks)
        pixels.at(mark) = 0;
    return {.width = width, .height = height, .pixels = toBase64(packPixels(pixels, width))};
}

std::string wholePngOf(const Frame& frame) {
    return toBase64(pngOf(RgbImage::unpack(fromBase64(frame.pixels), frame.width, frame.height)));
}

std::vector<events::FrameTaken> encodedFrames(const std::vector<Frame>& frames) {
    FrameEncoder encoder;
    std::vector<events::FrameTaken> stored;
    for (const Frame& frame : frames)
        encoder.encode(stored.emplace_back(events::FrameTaken{.frame = frame}));
    return stored;
}

} // namespace

TEST_SUITE("core") {

    TEST_CASE("a frame is stored as what has changed, and comes back whole") {
        const std::vector<Frame> frames{
            noisyFrame(50, {}),        noisyFrame(50, {105, 260}), noisyFrame(50, {105, 260}), Frame(),
            noisyFrame(50, {0, 1999}), noisyFrame(60, {}),         noisyFrame(60, {2399})};
        std::vector<events::FrameTaken> stored = encodedFrames(frames);
        CHECK(stored[1].patch == Rect{5, 2, 6, 4});
        CHECK(stored[2].webp.empty());
        CHECK(stored[4].webp.size() < stored[0].webp.size() / 10);
        FrameDecoder decoder;
        for (std::size_t at = 0; at < frames.size(); ++at) {
            CAPTURE(at);
            decoder.decode(stored[at]);
            CHECK((stored[at].png == wholePngOf(frames[at])));
        }
    }

    TEST_CASE("a damaged patch gives no picture, until a whole one follows") {
        using Damage = void (*)(events::FrameTaken&);
        for (const Damage damage :
             std::vector<Damage>{[](events::FrameTaken& taken) {
                                     taken.patch = Rect{50, 0, 1, 1};
                                 },
                                 [](events::FrameTaken& taken) {
                                     taken.patch = Rect{0, -1, 1, 1};
                                 },
                                 [](events::FrameTaken& taken) {
                                     taken.patch = Rect{0, 0, 2, 1};
                                 },
                                 [](events::FrameTaken& taken) { taken.webp.resize(24); }}) {
            std::vector<events::FrameTaken> stored = encodedFrames(
                {noisyFrame(50, {}), noisyFrame(50, {7}), noisyFrame(50, {8}), noisyFrame(60, {})});
            damage(stored[1]);
            FrameDecoder decoder;
            std::string hasPicture;
            for (events::FrameTaken& taken : stored) {
                decoder.decode(taken);
                hasPicture += taken.png.empty() ? "no " : "yes ";
            }
            CHECK(hasPicture == "yes no no yes ");
        }
    }

    TEST_CASE_FIXTURE(FakeSession,
                      "the trace of a long run lists its end, and the soft failures before that") {
        for (int step = 1; step <= 500; ++step)
            join(R"({"action":"press","keys":"A","checks":[{"target":{"id":"n"},"soft":true}]})");
        driver.onStep = [&](const wire::RunStep&) {
            const std::size_t number = driver.steps.size();
            AppResponse response{{.delivered = true}, AppState::Running, noisyFrame(50, {number})};
            if (number == 7 || number == 400)
                response.result = failedResult(Reason::Expectation, "fault " + std::to_string(number));
            if (number == 7)
                response.failedCheck = 0;
            return response;
        };
        RunResult result = replayer.replay(journal, Actor::Runner, {.trace = TraceMode::OnFailure});
        REQUIRE(result.step == 400);
        const std::string page = traceOf(journal.events());
        for (const std::string& part :
             Strings{"Steps 1 to 6 are not listed", "fault 7", "Steps 8 to 100 are not listed", "<h2>101. ",
                     "fault 400", "<h2>450. ", "Steps 451 to 500 are not listed",
                     wholePngOf(noisyFrame(50, {101})), wholePngOf(noisyFrame(50, {400}))}) {
            CAPTURE(part);
            CHECK(page.find(part) != std::string::npos);
        }
        CHECK(logged().find(R"(frame{"at":99,)") == std::string::npos);
        CHECK(logged().find(R"(frame{"at":100,)") != std::string::npos);

        addTrace(result, journal, secrets.mask(), folder / "long");
        CHECK((read("long.html") == page));
    }
}
