#include "palette/pages/proof_findings.h"

#include "formats/base/text.h"

#include <QPixmap>

#include <set>

namespace reprise::palette {
namespace {

QString asSentence(const std::string& text) {
    const QString sentence = capitalised(toQt(text).trimmed());
    return sentence.endsWith(u'.') || sentence.endsWith(u'?') ? sentence : sentence + u'.';
}

void addSide(QBoxLayout* row, const QString& title, const ProofSide& side, bool withPicture) {
    constexpr int width = (contentWidth - 8) / 2;
    constexpr std::size_t mostLines = 3;
    auto* column = new QVBoxLayout;
    column->setSpacing(3);
    row->addLayout(column);
    addLabel(column, "title", title)->setFixedWidth(width);
    if (withPicture) {
        QLabel* frame = addLabel(column, "quiet", "No picture");
        frame->setObjectName("picture");
        frame->setAccessibleName(title + ", as a picture");
        frame->setAlignment(Qt::AlignCenter);
        frame->setFixedSize(width, width * 3 / 4);
        const qreal scale = frame->devicePixelRatioF();
        if (QPixmap picture(toQt(side.picture)); !picture.isNull()) {
            picture = picture.scaled((frame->size() - QSize(2, 2)) * scale, Qt::KeepAspectRatio,
                                     Qt::SmoothTransformation);
            picture.setDevicePixelRatio(scale);
            frame->setPixmap(picture);
        }
    }
    for (std::size_t index = 0; index < std::min(side.lines.size(), mostLines); ++index)
        addLabel(column, "text", toQt(clipped(side.lines[index], 160)))->setFixedWidth(width);
    if (side.lines.size() > mostLines)
        addLabel(column, "quiet", "… and more");
    column->addStretch();
}

void addDifference(QBoxLayout* column, const Proof& proof) {
    if (proof.difference)
        addLabel(column, "title", toQt(proof.difference->sentence));
    addLabel(column, "text", asSentence(clipped(proof.result.message, 400)));
    if (proof.difference) {
        const ProofDifference& both = *proof.difference;
        const bool hasPicture = !both.shown.picture.empty() || !both.replayed.picture.empty();
        QHBoxLayout* sides = addRow(column);
        sides->setSpacing(8);
        sides->setContentsMargins(0, 4, 0, 4);
        addSide(sides, proof.basis == ProofBasis::Shown ? "Shown" : "First run", both.shown, hasPicture);
        addSide(sides, "Replayed", both.replayed, hasPicture);
    }
    if (!proof.result.details.empty())
        addLabel(column, "quiet", toQt(joined(proof.result.details, "\n")));
}

/// Each step that lacks a check, with those that are proposed for it.
void addMissingChecks(QBoxLayout* column, const Proof& proof,
                      const std::function<void(std::size_t)>& accept) {
    std::set<std::size_t> steps;
    for (const UnnoticedStep& unnoticed : proof.unnoticed)
        steps.insert(unnoticed.step);
    for (const ProposedCheck& proposal : proof.proposals)
        steps.insert(proposal.step);
    for (const std::size_t step : steps) {
        column->addSpacing(4);
        const auto unnoticed = std::ranges::find(proof.unnoticed, step, &UnnoticedStep::step);
        if (unnoticed == proof.unnoticed.end())
            addLabel(column, "title", QString("Nothing checked what step %1 does").arg(step));
        else
            addLabel(column, "title",
                     QString("The test passed without step %1: %2").arg(step).arg(toQt(unnoticed->sentence)));
        if (std::ranges::count(proof.proposals, step, &ProposedCheck::step) == 0)
            addLabel(column, "quiet",
                     "No check is proposed for it. Check its result yourself, or delete it if it does not "
                     "matter.");
        for (const ProposedCheck& proposal : proof.proposals) {
            if (proposal.step != step)
                continue;
            // One that is accepted keeps its place, so that no other comes under the pointer.
            auto* choice = new Choices(proposal.accepted ? "✓" : "+");
            column->addWidget(choice);
            choice->offer({claimOf(proposal.sentence)},
                          [accept, number = proposal.n](int) { accept(number); });
            choice->setEnabled(!proposal.accepted);
        }
    }
}

} // namespace

QWidget* makeFindings(const Proof& proof, const std::function<void(std::size_t)>& accept) {
    auto* findings = new QWidget;
    findings->setObjectName("findings");
    findings->setFixedWidth(contentWidth);
    auto* column = new QVBoxLayout(findings);
    column->setContentsMargins({});
    column->setSpacing(4);
    if (!proof.result.passed)
        addDifference(column, proof);
    else
        addLabel(column, "text",
                 proof.basis == ProofBasis::Shown ? "The test replays as it was shown."
                                                  : "The test does the same in each run.");
    for (const HealedStep& healed : proof.healed) {
        addLabel(column, "warning",
                 QString("Step %1 was healed. Under Steps, Undo takes that back.").arg(healed.step));
        addLabel(column, "text", toQt("It was: " + healed.was + "\nIt is now: " + joined(healed.now, "; ")));
    }
    for (const std::string& note : proof.result.notes)
        addLabel(column, "quiet", asSentence(note));
    addMissingChecks(column, proof, accept);
    return findings;
}

} // namespace reprise::palette
