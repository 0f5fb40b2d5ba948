#include "engine/os/linux/output_reader.h"

namespace reprise {

OutputReader::OutputReader(Pipe& standard, Pipe& error, Handler handler)
    : handler_(std::move(handler)), sources_{
                                        {{OutputStream::Standard, {context_, standard.readEnd.release()}},
                                         {OutputStream::Error, {context_, error.readEnd.release()}}}} {
    for (Source& source : sources_) {
        source.pipe.non_blocking(true);
        watch(source);
    }
    thread_ = std::thread([this] { context_.run(); });
}

OutputReader::~OutputReader() {
    context_.stop();
    thread_.join();
    drain();
}

void OutputReader::watch(Source& source) {
    source.pipe.async_wait(boost::asio::posix::descriptor_base::wait_read,
                           [this, &source](const boost::system::error_code& error) {
                               drain();
                               if (!error && source.open)
                                   watch(source);
                           });
}

void OutputReader::drain() {
    // A descendant may write without end, so the number of reads is bounded.
    constexpr int mostReads = 16;
    const std::lock_guard lock(reading_);
    std::array<char, 65536> bytes;
    for (Source& source : sources_) {
        for (int reads = 0; reads < mostReads; ++reads) {
            boost::system::error_code error;
            const std::size_t count = source.pipe.read_some(boost::asio::buffer(bytes), error);
            if (error == boost::asio::error::eof)
                source.open = false;
            if (error)
                break;
            handler_(source.stream, {bytes.data(), count});
        }
    }
}

} // namespace reprise
