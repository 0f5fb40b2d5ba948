#include "engine/prove/mismatch_report.h"

#include "engine/base/base64.h"
#include "formats/base/text.h"
#include "formats/reports/pages/proof_page.h"

namespace reprise {
namespace {

constexpr std::size_t mostLinesOfSide = 12;

/// Texts tell more than rows do, and a window more than what is in it.
Strings inOrderOfInterest(std::vector<ScreenLine> lines) {
    std::ranges::stable_sort(lines, {}, [](const ScreenLine& line) {
        const bool isWindow = line.place.find(" / ") == std::string::npos;
        return isWindow ? 0 : line.text.starts_with("label") ? 1 : line.place.ends_with("/ row") ? 3 : 2;
    });
    Strings texts;
    for (const ScreenLine& line : lines)
        if (texts.size() < mostLinesOfSide && line.text != ScreenLine::moreRows)
            texts.push_back(line.text);
    if (lines.size() > mostLinesOfSide)
        texts.push_back("… and " + std::to_string(lines.size() - mostLinesOfSide) + " more");
    return texts;
}

/// What `own` has and `other` lacks, at the places that differ.
Strings linesOnlyIn(const ScreenLines& own, const ScreenLines& other, const LineSet& differing) {
    std::vector<ScreenLine> lines = deltaBetween(other, own).added;
    std::erase_if(lines, [&](const ScreenLine& line) {
        return std::ranges::count(differing, line.place, &ScreenLine::place) == 0 ||
               agreeAbout(line, own, other);
    });
    return inOrderOfInterest(std::move(lines));
}

std::string describeSides(const ProofDifference& difference, ProofBasis basis) {
    const std::string first = basis == ProofBasis::Shown ? "the demonstration" : "the first run";
    const Strings& shown = difference.shown.lines;
    const Strings& replayed = difference.replayed.lines;
    if (shown.empty())
        return "the replay has " + (replayed.empty() ? "something" : replayed.front()) + ", which " + first +
               " had not";
    return first + " had " + shown.front() + ", and the replay has " +
           (replayed.empty() ? "not" : replayed.front());
}

Strings adviceFor(const Mismatch& mismatch, const StepsToProve& steps, std::size_t at, ProofBasis basis) {
    const std::string step = "step " + std::to_string(at + 1);
    if (mismatch.kind == Mismatch::Kind::NeedsTime)
        return {"A slower replay does as it should. Add a check or a wait after step " +
                std::to_string(mismatch.slowStep + 1) + ", so that the test lets the app finish there."};
    if (mismatch.kind == Mismatch::Kind::ChangesLate)
        return {"The replay is as it was shown at first, and changes after the last step. The test is over "
                "before that."};
    if (mismatch.isAfterLastStep)
        return {
            "Every step passes, and the app fails a moment after the last. The test is over before that."};
    for (std::size_t edited = at + 1; edited-- > 0;)
        if (!steps[edited].edit.empty())
            return {"Step " + std::to_string(edited + 1) + " " + steps[edited].edit +
                    ". If that is intended, prove the test as it is now, and ignore what was shown."};
    if (!mismatch.isSteady)
        return {"Another run got past this step, so the test is flaky."};
    if (basis == ProofBasis::Runs || mismatch.kind == Mismatch::Kind::Fails)
        return {};
    if (const std::vector<std::size_t> acting = actingStepsComparedAt(steps, at); acting.size() > 1)
        return {"Steps " + std::to_string(acting.front() + 1) + " to " + std::to_string(at + 1) +
                " were compared together. A gesture may be missing there, or the app has changed since. "
                "Record that part again."};
    return {"A gesture may be missing just before or after " + step +
            ", or the app has changed since. Record that part again."};
}

void saveEvidenceOfProof(Proof& proof, ProofDifference& difference, const std::string& shownPng,
                         const std::string& replayedPng, const std::string& stem) {
    const auto [shownEnding, replayedEnding, pageEnding] = proofEvidenceEndings;
    try {
        for (const auto& [side, png, ending] :
             {std::tuple(&difference.shown, &shownPng, shownEnding),
              std::tuple(&difference.replayed, &replayedPng, replayedEnding)}) {
            if (png->empty())
                continue;
            savePng(stem + ending, fromBase64(*png));
            side->picture = stem + ending;
        }
        writeAtomically(stem + pageEnding, proofPage(proof, shownPng, replayedPng), Existing::Replace);
        difference.page = stem + pageEnding;
    } catch (const Refusal& refusal) {
        proof.result.notes.push_back(std::string("The pictures could not be kept: ") + refusal.what());
    }
}

} // namespace

void reportMismatch(Proof& proof, const Mismatch& mismatch, const StepsToProve& steps,
                    const fs::path& evidence) {
    const RunResult& failure = mismatch.failure;
    if (!mismatch.at) {
        proof.result.fail(failure.reason.value_or(Reason::Failed), failure.message, failure.details);
        return;
    }
    const std::size_t at = *mismatch.at;
    // A screen is compared after the waits that follow its step.
    std::size_t blamed = at;
    while (mismatch.kind != Mismatch::Kind::Fails && blamed > 0 && !steps[blamed - 1].shown &&
           onlyWatches(steps[blamed].entry.step))
        --blamed;
    const ShownScreen shown = steps[mismatch.shownAt.value_or(at)].shown.value_or(ShownScreen());
    ProofDifference& difference =
        proof.difference.emplace(ProofDifference{blamed + 1, describeStep(steps[blamed].entry.step)});
    std::string replayedPng = mismatch.png;
    Strings details = failure.details;
    std::ranges::copy(adviceFor(mismatch, steps, blamed, proof.basis), std::back_inserter(details));
    if (mismatch.kind == Mismatch::Kind::Fails) {
        std::vector<ScreenLine> effects;
        std::ranges::set_intersection(shown.changed, shown.lines, std::back_inserter(effects));
        difference.shown.lines = inOrderOfInterest(std::move(effects));
        difference.replayed.lines = {failure.message};
        replayedPng = failure.picture.empty() ? "" : toBase64(readFile(failure.picture));
        proof.result.fail(failure.reason.value_or(Reason::Failed), "the replay fails: " + failure.message,
                          details);
    } else {
        difference.shown.lines = linesOnlyIn(shown.lines, mismatch.replayed, mismatch.lines);
        difference.replayed.lines = linesOnlyIn(mismatch.replayed, shown.lines, mismatch.lines);
        proof.result.fail(Reason::Unproved,
                          (mismatch.shownAt ? "at the end " : "") + describeSides(difference, proof.basis),
                          details);
    }
    if (!evidence.empty())
        saveEvidenceOfProof(proof, difference, shown.png, replayedPng, evidence.string());
}

} // namespace reprise
