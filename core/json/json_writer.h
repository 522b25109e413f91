#pragma once

#include "core/base/duration.h"

#include <QIODevice>

#include <memory>
#include <optional>

namespace redial {

/// Streams one JSON document, with its keys in the order written.
class JsonWriter
{
public:
    /// Closes its object, array or string when it ends.
    class [[nodiscard]] Scope
    {
    public:
        ~Scope() { (m_writer.*m_close)(); }
        Q_DISABLE_COPY_MOVE(Scope)

    private:
        friend JsonWriter;
        Scope(JsonWriter &writer, void (JsonWriter::*close)()) : m_writer(writer), m_close(close) {}

        JsonWriter &m_writer;
        void (JsonWriter::*m_close)();
    };

    explicit JsonWriter(QIODevice &output);
    ~JsonWriter();
    Q_DISABLE_COPY_MOVE(JsonWriter)

    /// Inside an object, these need a key.
    Scope object(const char *key = nullptr);
    Scope array(const char *key = nullptr);
    /// A string too long to hold, to be filled with UTF-8 by appendToString().
    Scope longString(const char *key);
    void appendToString(const QByteArray &utf8);

    void value(const QString &text);
    void value(const QStringList &texts);
    void value(bool truth);
    void value(qint64 number);
    void value(std::uint64_t number);
    /// It must be finite.
    void value(double number);
    /// In milliseconds.
    void value(Duration duration);
    void value(const char *) = delete;

    template <typename Value>
    void value(const std::optional<Value> &maybe)
    {
        maybe ? value(*maybe) : null();
    }
    template <typename Value>
    void field(const char *key, const Value &content)
    {
        writeKey(key);
        value(content);
    }

    /// Ends the line. False if any write failed.
    [[nodiscard]] bool finish();

private:
    void null();
    void writeKey(const char *key);
    void endObject();
    void endArray();
    void endString();

    struct Output;
    std::unique_ptr<Output> m_output;
};

} // namespace redial
