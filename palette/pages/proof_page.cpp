#include "palette/pages/page.h"
#include "palette/pages/proof_findings.h"

#include <QDesktopServices>
#include <QProgressBar>
#include <QScrollArea>
#include <QScrollBar>
#include <QUrl>

namespace reprise::palette {
namespace {

QString verdictOf(const Proof& proof) {
    if (proof.result.passed)
        return "Proved";
    return proof.difference ? QString("Step %1 differs").arg(proof.difference->step) : "Not proved";
}

std::vector<std::size_t> openProposalsOf(const Proof& proof) {
    std::vector<std::size_t> numbers;
    for (const ProposedCheck& proposal : proof.proposals)
        if (!proposal.accepted)
            numbers.push_back(proposal.n);
    return numbers;
}

class ProofPage : public Page {
public:
    ProofPage(Remote& remote, Navigator& navigator) : Page(remote, navigator) {
        // The scroll bar is in the margin, so that the findings are as wide with it as without.
        column_->setContentsMargins(margin, 8, margin - scrollBarWidth, margin);
        verdict_ = addLabel(column_, "text");
        verdict_->setObjectName("verdict");
        busy_->setRange(0, 0);
        busy_->setTextVisible(false);
        busy_->setFixedWidth(contentWidth);
        column_->addWidget(busy_);
        scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        scroller_->setFrameShape(QFrame::NoFrame);
        column_->addWidget(scroller_);
        remark_ = addLabel(column_, "quiet");
        remark_->setFixedWidth(contentWidth);
        addFooter();
    }

    void refresh() override {
        const bool proving = state().proving.has_value();
        const Proof proof = state().proof.value_or(Proof());
        const bool hasVerdict = !proving && state().proof;
        verdict_->setText(hasVerdict ? verdictOf(proof) : "Proving…");
        setLook(verdict_, !hasVerdict ? "text" : proof.result.passed ? "good" : "error");
        busy_->setVisible(proving);
        scroller_->setVisible(hasVerdict);
        if (hasVerdict && std::exchange(shown_, proof) != proof)
            showFindings(proof);
        if (!hasVerdict)
            shown_.reset();
        // One line, so that Stop stays where it is.
        remark_->setWordWrap(!proving);
        remark_->setText(toQt(state().proving.value_or(state().proofSaved)));
        remark_->setVisible(!remark_->text().isEmpty());

        const bool mayAccept = hasVerdict && !openProposalsOf(proof).empty();
        stop_->setVisible(proving);
        close_->setVisible(!proving);
        bothSides_->setVisible(hasVerdict && proof.difference && !proof.difference->page.empty());
        ignoreShown_->setVisible(hasVerdict && proof.result.reason == Reason::Unproved &&
                                 proof.basis == ProofBasis::Shown);
        acceptAll_->setVisible(mayAccept);
        export_->setVisible(hasVerdict && proof.result.passed && !mayAccept && !state().saved);
    }

private:
    static constexpr int scrollBarWidth = 8;

    void addFooter() {
        QHBoxLayout* footer = addRow(column_);
        footer->setContentsMargins(0, 0, scrollBarWidth, 0);
        close_ = addButton(footer, "Close", "Put the proof away",
                           [this] { navigator_.go(Navigator::Place::Closed); });
        footer->addStretch();
        stop_ = addButton(footer, "Stop", "Stop the proof", [this] { remote_.send(command::StopReplay{}); });
        ignoreShown_ = addButton(footer, "Prove as it is now",
                                 "For a test that you have edited on purpose: ignore what was shown, and "
                                 "compare runs with each other",
                                 [this] { remote_.send(command::Prove{true}); });
        bothSides_ = addButton(
            footer, "Open both sides", "Show both sides at full size, in the browser",
            [this] {
                if (shown_ && shown_->difference)
                    QDesktopServices::openUrl(QUrl::fromLocalFile(toQt(shown_->difference->page)));
            },
            "primary");
        acceptAll_ = addButton(
            footer, "Accept all", "Add every proposed check. A click on one adds only that. It can be undone",
            [this] { remote_.send(command::AcceptProposals{openProposalsOf(shown_.value_or(Proof()))}); },
            "primary");
        export_ = addButton(
            footer, "Export…", "Save the steps as a test", [this] { navigator_.askForName(); }, "primary");
    }

    void showFindings(const Proof& proof) {
        constexpr int mostHeight = 400;
        const int scrolled = scroller_->verticalScrollBar()->value();
        QWidget* findings = makeFindings(
            proof, [this](std::size_t number) { remote_.send(command::AcceptProposals{{number}}); });
        scroller_->setWidget(findings);
        findings->show();
        findings->setFixedHeight(findings->layout()->totalHeightForWidth(contentWidth));
        scroller_->setFixedHeight(std::min(findings->height(), mostHeight));
        scroller_->verticalScrollBar()->setValue(scrolled);
    }

    QProgressBar* busy_ = new QProgressBar;
    QScrollArea* scroller_ = new QScrollArea;
    QLabel *verdict_, *remark_;
    QPushButton *close_{}, *stop_{}, *ignoreShown_{}, *bothSides_{}, *acceptAll_{}, *export_{};
    std::optional<Proof> shown_;
};

} // namespace

Page* makeProofPage(Remote& remote, Navigator& navigator) {
    return new ProofPage(remote, navigator);
}

} // namespace reprise::palette
