#include "formats/reports/pages/page.h"

#include "formats/base/text.h"
#include "formats/reports/markup.h"

#include <cmath>

namespace reprise {
namespace {

constexpr const char* commonStyle = R"css(
:root{color-scheme:light dark;--back:#fff;--side:#f5f6f8;--text:#1d2330;--quiet:#667085;--line:#dde1e8;
--good:#16803c;--bad:#c9252d;--odd:#a86500;--accent:#2563eb;--bad-back:#fdf0f0;--chosen:#e4ecfd}
@media(prefers-color-scheme:dark){:root{--back:#16191f;--side:#1d2129;--text:#e4e7ec;--quiet:#98a2b3;--line:#333a47;
--good:#4ec27a;--bad:#ff7078;--odd:#e8b04a;--accent:#7aa7ff;--bad-back:#2e1c1f;--chosen:#263551}}
*{box-sizing:border-box}
body{margin:0;background:var(--back);color:var(--text);font:14px/1.45 system-ui,sans-serif}
h1{font-size:19px;margin:0}h2{font-size:16px;margin:0 0 10px}
h3{font-size:12px;margin:16px 0 4px;color:var(--quiet);text-transform:uppercase;letter-spacing:.04em}
pre{margin:0;padding:8px 10px;background:var(--side);border-radius:5px;font:12px/1.5 ui-monospace,monospace;
white-space:pre-wrap;overflow-wrap:anywhere}
a{color:var(--accent)}small{color:var(--quiet);font-size:12px}
.passed{color:var(--good)}.failed{color:var(--bad)}.flaky{color:var(--odd)}.skipped{color:var(--quiet)}
)css";
static_assert(std::string_view(commonStyle).find(pageMark) != std::string_view::npos);

} // namespace

std::string pageOf(const std::string& title, std::string_view style, const std::string& body) {
    const std::string head =
        "<meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'\">" +
        tag("title", words(title)) + tag("style", commonStyle + std::string(style));
    const std::string start = "<!doctype html>\n<html lang=\"en\">" + tag("head", head) + "\n<body>";
    constexpr std::string_view end = "</body></html>\n";
    std::string page;
    page.reserve(start.size() + body.size() + end.size());
    page.append(start).append(body).append(end);
    return page;
}

std::string duration(double milliseconds) {
    const auto tenths = std::llround(milliseconds / 100);
    return milliseconds < 1000 ? std::to_string(std::llround(milliseconds)) + " ms"
                               : std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " s";
}

} // namespace reprise
