#include "recorder/platform/translator_watch.h"

#include "recorder/runtime/barrier.h"

#include <QCoreApplication>
#include <QTranslator>

#include <mutex>
#include <set>

namespace reprise::probe {

/// The app may translate on any thread.
struct TranslatorWatch::Requests {
    /// The context, the source text, the disambiguation and the number.
    using Request = std::tuple<std::string, std::string, std::string, int>;

    std::atomic<const QTranslator*> front = nullptr;
    std::mutex mutex;
    std::set<Request> all;
    std::vector<Request> untaken;
};

namespace {

class ListeningTranslator : public QTranslator {
public:
    explicit ListeningTranslator(std::shared_ptr<TranslatorWatch::Requests> requests)
        : requests_(std::move(requests)) {}

    /// Installing an empty translator sends the app no LanguageChange.
    bool isEmpty() const override { return true; }

    QString translate(const char* context, const char* source, const char* disambiguation,
                      int number) const override {
        // A counter in a plural form makes a new request each time.
        constexpr std::size_t mostRequests = 100'000;
        if (requests_->front != this || !source)
            return {};
        guarded("a translation", [&] {
            const std::lock_guard lock(requests_->mutex);
            if (requests_->all.size() >= mostRequests)
                return;
            const auto [request, isNew] = requests_->all.emplace(
                context ? context : "", source, disambiguation ? disambiguation : "", number);
            if (isNew)
                requests_->untaken.push_back(*request);
        });
        return {};
    }

private:
    std::shared_ptr<TranslatorWatch::Requests> requests_;
};

} // namespace

TranslatorWatch::TranslatorWatch() : requests_(std::make_shared<Requests>()) {
    QCoreApplication::instance()->installEventFilter(this);
}

TranslatorWatch::~TranslatorWatch() {
    requests_->front = nullptr;
}

bool TranslatorWatch::eventFilter(QObject* receiver, QEvent* event) {
    if (event->type() != QEvent::LanguageChange || receiver != QCoreApplication::instance())
        return false;
    guarded("a change of language", [this] {
        // Removing a translator would make the app translate itself again, so each one stays for good.
        auto* front = new ListeningTranslator(requests_);
        requests_->front = front;
        QCoreApplication::installTranslator(front);
        const std::lock_guard lock(requests_->mutex);
        requests_->untaken.assign(requests_->all.begin(), requests_->all.end());
    });
    return false;
}

QList<TranslatedText> TranslatorWatch::takeNew() {
    std::unique_lock lock(requests_->mutex);
    const std::vector<Requests::Request> untaken = std::exchange(requests_->untaken, {});
    lock.unlock();
    QList<TranslatedText> texts;
    for (const auto& [context, source, disambiguation, number] : untaken)
        texts << TranslatedText{
            number < 0 ? QString::fromStdString(source)
                       : QString::fromStdString(source).replace("%n", QString::number(number)),
            QCoreApplication::translate(context.c_str(), source.c_str(),
                                        disambiguation.empty() ? nullptr : disambiguation.c_str(), number)};
    return texts;
}

} // namespace reprise::probe
