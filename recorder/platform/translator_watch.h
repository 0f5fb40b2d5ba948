#pragma once

#include <QObject>

#include <memory>

namespace reprise::probe {

/// A text of the app's source code, and what its translators make of it now.
struct TranslatedText {
    QString source;
    QString translation;
};

/// Learns which texts the app has translated. Qt cannot list a translator's texts, so an empty QTranslator
/// stands in front of the app's own, sees each request and answers none. An app that installs no translator
/// gets none.
class TranslatorWatch : public QObject {
public:
    TranslatorWatch();
    ~TranslatorWatch() override;

    /// Those that the app has asked for since the last call. After a change of language it is all of them.
    QList<TranslatedText> takeNew();

    struct Requests;

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    std::shared_ptr<Requests> requests_;
};

} // namespace reprise::probe
