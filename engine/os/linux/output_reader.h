#pragma once

#include "engine/os/child_process.h"
#include "engine/os/linux/descriptor.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

#include <atomic>
#include <mutex>
#include <thread>

namespace reprise {

/// Reads a child's standard output and error on a thread of its own.
class OutputReader {
public:
    using Handler = std::function<void(OutputStream, std::string_view)>;

    /// Takes over the read ends of the pipes.
    OutputReader(Pipe& standard, Pipe& error, Handler handler);
    ~OutputReader();
    OutputReader(const OutputReader&) = delete;
    OutputReader& operator=(const OutputReader&) = delete;

    /// Passes on what the pipes hold now. Any thread may call it.
    void drain();
    bool isOpen() const { return sources_[0].open || sources_[1].open; }

private:
    struct Source {
        OutputStream stream;
        boost::asio::posix::stream_descriptor pipe;
        std::atomic<bool> open = true;
    };

    void watch(Source& source);

    Handler handler_;
    boost::asio::io_context context_;
    std::array<Source, 2> sources_;
    std::mutex reading_;
    std::thread thread_;
};

} // namespace reprise
