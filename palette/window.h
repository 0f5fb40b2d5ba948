#pragma once

#include "palette/bar.h"
#include "palette/floating.h"
#include "palette/overlay.h"
#include "palette/pages/page.h"

#include <QPointer>

namespace reprise::palette {

/// The palette: the bar, and whichever page the moment calls for.
class Window final : public Floating, private Navigator {
public:
    explicit Window(PalettePort& port);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    int pageHeight() const override { return panel_->isHidden() ? 0 : heightOf(panel_); }
    void arrange(bool barUpwards, bool pageAbove) override;
    void placed(const QRect& rect) override;

private:
    void go(Place place) override;
    void ask(const Prompt& prompt) override;
    void askForName() override;
    void askForTarget(std::function<void(const Target&)> done) override;

    void onState();
    void onInput(const ForwardedInput& input);
    void onShortcut(wire::PaletteShortcut shortcut);
    void applyTheme();
    void choosePlace();
    bool showsSteps() const { return place_ != Place::Closed && place_ != Place::Proof; }
    void render();
    Page* wantedPage() const;
    void removePrompt();
    void closePrompt();
    void returnKeyboard();

    Remote remote_;
    Overlay overlay_;
    QVBoxLayout* column_;
    Bar* bar_;
    QFrame* panel_;
    Page *steps_, *history_, *tests_, *resources_, *checks_, *question_, *ending_, *proof_;
    Page* prompt_ = nullptr;
    Place place_ = Place::Closed;
    /// The person moved the keyboard here, and keeps it until Escape.
    bool navigating_ = false;
    std::int64_t nameRequests_ = 0;
    std::int64_t openRequests_ = 0;
    std::int64_t proofRequests_ = 0;
    /// The field that the person has clicked. The palette keeps the keyboard while that is shown.
    QPointer<QWidget> typingIn_;
    bool wasOver_ = false;
    bool wasReplaying_ = false;
    std::function<void(const Target&)> onTarget_;
};

} // namespace reprise::palette
