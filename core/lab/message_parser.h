#pragma once

#include "core/http/headers.h"

#include <boost/beast/http/basic_parser.hpp>

namespace redial {

/// Beast's HTTP/1.1 parser, with a message's parts as Qt's types.
template <bool IsRequest>
class MessageParser : public boost::beast::http::basic_parser<IsRequest>
{
public:
    using Error = boost::beast::error_code;

    MessageParser(int largestHead, qint64 largestBody)
    {
        this->eager(true);
        this->header_limit(largestHead);
        this->body_limit(largestBody);
    }

    /// Takes what it can off the front of the input.
    Error take(QByteArray &input)
    {
        Error error = boost::beast::http::error::need_more;
        if (!input.isEmpty())
            input.remove(0, this->put(boost::asio::buffer(input.constData(), input.size()), error));
        return error;
    }

    QByteArray method;
    QByteArray target;
    int status = 0;
    int version = 0;
    Headers headers;
    /// What has come since it was last emptied.
    QByteArray body;

private:
    using Text = boost::beast::string_view;

    static QByteArray bytes(Text text) { return {text.data(), static_cast<qsizetype>(text.size())}; }

    void on_request_impl(boost::beast::http::verb /*verb*/, Text name, Text path, int number,
                         Error & /*error*/) override
    {
        method = bytes(name);
        target = bytes(path);
        version = number;
    }
    void on_response_impl(int code, Text /*reason*/, int /*version*/, Error & /*error*/) override
    {
        status = code;
    }
    void on_field_impl(boost::beast::http::field /*field*/, Text name, Text value, Error & /*error*/) override
    {
        // A trailer must not pass for a header.
        if (!m_isInBody)
            headers.append(bytes(name), bytes(value));
    }
    void on_header_impl(Error & /*error*/) override { m_isInBody = true; }
    std::size_t on_body_impl(Text piece, Error & /*error*/) override
    {
        body.append(piece.data(), static_cast<qsizetype>(piece.size()));
        return piece.size();
    }
    std::size_t on_chunk_body_impl(std::uint64_t /*remaining*/, Text piece, Error &error) override
    {
        return on_body_impl(piece, error);
    }
    void on_body_init_impl(const boost::optional<std::uint64_t> & /*length*/, Error & /*error*/) override {}
    void on_chunk_header_impl(std::uint64_t /*size*/, Text /*extensions*/, Error & /*error*/) override {}
    void on_finish_impl(Error & /*error*/) override {}

    bool m_isInBody = false;
};

} // namespace redial
