#include "recorder/core/strings.h"
#include "recorder/tree/screen.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/desktop.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/widget_element.h"

#include <QApplication>
#include <QBackingStore>
#include <QLineEdit>
#include <QMainWindow>
#include <QPainter>
#include <QScreen>

namespace reprise::probe::screen {
namespace {

QList<QWidget*> frontFirst() {
    QList<QWidget*> all = Desktop::instance()->byUse();
    std::ranges::reverse(all);
    std::ranges::stable_sort(all, {}, [](const QWidget* window) {
        return window == QApplication::activePopupWidget()   ? 0
               : window->windowType() == Qt::Popup           ? 1
               : window == QApplication::activeModalWidget() ? 2
               : !blockerOf(window) || window->isModal()     ? 3
                                                             : 4;
    });
    return all;
}

QImage imageOf(QWidget* window, Source source) {
    // Other platforms have their buffer only while it is being painted.
    QBackingStore* store = source == Source::LastPainted && QGuiApplication::platformName() == "offscreen"
                               ? window->backingStore()
                               : nullptr;
    const QPaintDevice* device = store && window->devicePixelRatio() == 1 ? store->paintDevice() : nullptr;
    const auto* painted =
        device && device->devType() == QInternal::Image ? static_cast<const QImage*>(device) : nullptr;
    return painted && painted->size() == window->size() ? *painted : window->grab().toImage();
}

void draw(QPainter& painter, QWidget* window, QPoint place, Source source) {
    painter.drawImage(place, imageOf(window, source));
    for (const QLineEdit* field : window->findChildren<QLineEdit*>())
        if (field->isVisible() && field->window() == window && Desktop::instance()->isPassword(field) &&
            field->echoMode() != QLineEdit::Password)
            painter.fillRect(QRect(place + field->mapTo(window, QPoint()), field->size()), Qt::black);
}

} // namespace

Elements windows() {
    forgetCaptions();
    Elements all;
    for (QWidget* window : frontFirst())
        all.push_back(elementFor(window));
    return all;
}

Elements hiddenWindows() {
    Elements all;
    for (QWidget* window : QApplication::topLevelWidgets())
        if (!window->isVisible() && window->inherits("QMenu"))
            all.push_back(elementFor(window));
    return all;
}

ElementPtr mainWindow() {
    QList<QWidget*> all = Desktop::instance()->shown();
    all.removeIf([](const QWidget* window) { return window->windowType() == Qt::Popup; });
    const auto best = std::ranges::min_element(all, {}, [](const QWidget* window) {
        return qobject_cast<const QMainWindow*>(window) ? 0 : window->windowType() == Qt::Window ? 1 : 2;
    });
    return best == all.end() ? nullptr : elementFor(*best);
}

ElementPtr frontWindow() {
    QWidget* front = frontFirst().value(0);
    return front ? elementFor(front) : nullptr;
}

QWindow* keyboardWindow() {
    const QWidget* front = frontFirst().value(0);
    if (!front)
        throw notFound("the app shows no window");
    return front->windowHandle();
}

bool isPopup(const Element& window) {
    return widgetOf(window)->windowType() == Qt::Popup;
}

json::array toDevice(const QRect& rect) {
    const qreal scale = QGuiApplication::primaryScreen()->devicePixelRatio();
    return {qRound(rect.x() * scale), qRound(rect.y() * scale), qRound(rect.width() * scale),
            qRound(rect.height() * scale)};
}

QRect fromDevice(const json::array& rect) {
    const qreal scale = QGuiApplication::primaryScreen()->devicePixelRatio();
    const auto at = [&](std::size_t index) {
        return rect.size() == 4 ? qRound(rect[index].to_number<double>() / scale) : 0;
    };
    return {at(0), at(1), at(2), at(3)};
}

QImage picture(const ElementPtr& element, Source source) {
    QList<QPointer<QWidget>> layers;
    QRect frame;
    for (QWidget* window : element ? QList<QWidget*>{widgetOf(*element->window())} : frontFirst()) {
        layers.prepend(window);
        frame |= QRect(window->mapToGlobal(QPoint()), window->size());
    }
    if (element)
        frame &= element->bounds();
    if (frame.isEmpty())
        return {};
    const qreal scale = layers.front()->devicePixelRatio();
    QImage image(frame.size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.setOffset(frame.topLeft());
    image.fill(Qt::darkGray);
    QPainter painter(&image);
    painter.setPen(Qt::darkGray);
    for (const auto& window : layers) {
        if (!window)
            continue;
        const QRect place(window->mapToGlobal(QPoint()) - frame.topLeft(), window->size());
        draw(painter, window, place.topLeft(), source);
        painter.drawRect(place.adjusted(-1, -1, 0, 0));
    }
    return image;
}

} // namespace reprise::probe::screen
