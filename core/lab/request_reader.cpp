#include "core/lab/request_reader.h"

#include <boost/beast/http/basic_parser.hpp>

namespace redial {

namespace http = boost::beast::http;

class RequestReader::Parser : public http::basic_parser<true>
{
public:
    Parser()
    {
        eager(true);
        header_limit(LargestHead);
        body_limit(std::numeric_limits<std::uint64_t>::max());
    }

    ReceivedRequest &request() { return m_request; }
    bool takeContinueWish() { return is_header_done() && std::exchange(m_wishesContinue, false); }

private:
    using Text = boost::beast::string_view;
    using Error = boost::beast::error_code;

    static QByteArray bytes(Text text) { return {text.data(), static_cast<qsizetype>(text.size())}; }

    void on_request_impl(http::verb /*verb*/, Text method, Text target, int /*version*/,
                         Error & /*error*/) override
    {
        m_request.method = bytes(method);
        m_request.target = bytes(target);
    }
    void on_field_impl(http::field field, Text name, Text value, Error & /*error*/) override
    {
        m_request.headers.append(bytes(name), bytes(value));
        m_wishesContinue |= field == http::field::expect;
    }
    std::size_t on_body_impl(Text body, Error & /*error*/) override
    {
        m_request.body += bytes(body.substr(0, MostBodyKept - m_request.body.size()));
        m_request.bodySize += static_cast<qint64>(body.size());
        return body.size();
    }
    std::size_t on_chunk_body_impl(std::uint64_t /*remaining*/, Text body, Error &error) override
    {
        return on_body_impl(body, error);
    }
    void on_response_impl(int /*code*/, Text /*reason*/, int /*version*/, Error & /*error*/) override {}
    void on_header_impl(Error & /*error*/) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t> & /*length*/, Error & /*error*/) override {}
    void on_chunk_header_impl(std::uint64_t /*size*/, Text /*extensions*/, Error & /*error*/) override {}
    void on_finish_impl(Error & /*error*/) override {}

    ReceivedRequest m_request;
    bool m_wishesContinue = false;
};

RequestReader::RequestReader() : m_parser(std::make_unique<Parser>()) {}
RequestReader::~RequestReader() = default;

RequestReader::Next RequestReader::next()
{
    while (!m_parser->is_done()) {
        boost::beast::error_code error = http::error::need_more;
        if (!m_input.isEmpty()) {
            const std::size_t used =
                m_parser->put(boost::asio::buffer(m_input.constData(), m_input.size()), error);
            m_input.remove(0, static_cast<qsizetype>(used));
        }
        if (error == http::error::need_more && m_input.size() <= LargestHead)
            return std::optional<ReceivedRequest>();
        if (error)
            return Rejection{error == http::error::header_limit ? 431 : 400};
    }
    ReceivedRequest request = std::move(m_parser->request());
    request.keepAlive = m_parser->keep_alive();
    m_parser = std::make_unique<Parser>();
    return std::optional(std::move(request));
}

bool RequestReader::takeContinueWish()
{
    return m_parser->takeContinueWish();
}

} // namespace redial
