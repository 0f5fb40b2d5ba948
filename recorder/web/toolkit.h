#pragma once

#include "recorder/runtime/context.h"
#include "recorder/runtime/remote_content.h"
#include "recorder/ui/toolkit.h"
#include "recorder/web/page.h"

#include <QDeadlineTimer>
#include <QImage>

namespace reprise::probe::web {

/// The adapter of Qt WebEngine. The views themselves are widgets or items, and it adds their pages.
class WebToolkit : public Toolkit, public RemoteContent {
public:
    WebToolkit();

    void observe(QObject* receiver, QEvent* event) override;
    ElementPtr elementAt(QObject* surface, QPoint global) override;
    Elements contentOf(QObject* host, bool withHidden) override;
    QList<QRect> revealedPasswordsIn(const Element& window) override;
    bool isLoading() override;
    bool isScrolling() override;
    bool hasTransitions() const override { return true; }
    std::vector<Animation> runningAnimations() override { return {}; }
    void beginDriving() override {}
    bool isUpdating(bool afterKeys) override;
    std::unique_ptr<Capture> capture(Recorder& recorder) override;

    void askForReading() override;
    bool awaitsReading() override;

    /// The page that input to this object goes to, or null.
    Page* pageOfSurface(const QObject* surface);
    /// Whether the list of some page's combo is open.
    bool listIsOpen() const;

    // A page has no windows, dialogs or menus of its own.
    Elements windows() override { return {}; }
    Elements tooltips() override { return {}; }
    ElementPtr mainWindow() override { return nullptr; }
    QWindow* lastUsed() override { return nullptr; }
    bool isPopup(const Element& /*window*/) override { return false; }
    bool isActive(const Element& /*window*/) override { return false; }
    bool awaitsAnswer(const Element& /*window*/) override { return false; }
    QWindow* handleOf(const Element& /*window*/) override { return nullptr; }
    QImage imageOf(const Element& /*window*/, screen::Source /*source*/, bool /*alone*/) override {
        return {};
    }
    DialogFacts dialogFacts(const Element& /*window*/) override { return {}; }
    bool isAnswerButton(const Element& /*button*/) override { return false; }
    bool discardsChanges(const Element& /*button*/) override { return false; }
    std::function<void()> closeFunction(const Element& /*window*/) override { return {}; }
    wire::FileChooserInfo describeFileChooser(const Element& /*window*/) override { return {}; }
    ElementPtr fileTypeCombo(const Element& /*window*/) override { return nullptr; }
    FileChoice planToChooseFiles(const Element& /*window*/, const QStringList& /*paths*/) override {
        return {};
    }
    ElementPtr openMenu() override { return nullptr; }
    Elements menuBars() override { return {}; }
    void closeAllWindows() override {}

private:
    Page& pageOf(QObject* view);
    std::vector<Page*> shownPages() const;
    void pollIfWatched();

    std::vector<std::unique_ptr<Page>> pages_;
    /// The page that has last had input, and so owns a list that opens.
    QPointer<Page> lastUsed_;
    QDeadlineTimer flingEnds_;
    ProbeTimer pollTimer_;
};

inline WebToolkit& webToolkit() {
    return static_cast<WebToolkit&>(context().toolkits().get(Adapter::Web));
}

} // namespace reprise::probe::web
