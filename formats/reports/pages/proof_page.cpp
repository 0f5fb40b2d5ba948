#include "formats/reports/pages/proof_page.h"

#include "formats/base/text.h"
#include "formats/reports/markup.h"
#include "formats/reports/pages/page.h"

namespace reprise {
namespace {

constexpr const char* proofStyle = R"css(
body{padding:20px 24px}main{display:grid;grid-template-columns:1fr 1fr;gap:20px;margin-top:18px}
section{min-width:0}img{max-width:100%;margin-top:10px;border:1px solid var(--line)}
)css";

std::string sideOfProof(const std::string& title, const ProofSide& side, const std::string& png) {
    const std::string picture = png.empty() ? tag("p", tag("small", "No picture was kept."))
                                            : "<img" + attribute("alt", title) +
                                                  attribute("src", "data:image/png;base64," + png) + ">";
    const std::string lines =
        side.lines.empty() ? "Nothing that the other side lacks." : joined(side.lines, "\n");
    return tag("section", tag("h2", words(title)) + tag("pre", words(lines)) + picture);
}

} // namespace

std::string proofPage(const Proof& proof, const std::string& shownPng, const std::string& replayedPng) {
    const ProofDifference difference = proof.difference.value_or(ProofDifference());
    const std::string title = "Step " + std::to_string(difference.step) + " differs: " + difference.sentence;
    std::string body =
        tag("h1", words(title)) + tag("p", words(proof.result.message), attribute("class", "failed"));
    for (const std::string& detail : proof.result.details)
        body += tag("p", words(detail));
    body += tag("main", sideOfProof(proof.basis == ProofBasis::Shown ? "Shown" : "First run",
                                    difference.shown, shownPng) +
                            sideOfProof("Replayed", difference.replayed, replayedPng));
    return pageOf(title, proofStyle, body);
}

} // namespace reprise
