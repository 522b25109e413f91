#include "core/json/json_writer.h"

#include "core/base/text.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace redial {

struct JsonWriter::Output {
    using Writer = rapidjson::Writer<rapidjson::StringBuffer>;

    void write(const char *bytes, std::size_t size)
    {
        failed |= device.write(bytes, static_cast<qint64>(size)) != static_cast<qint64>(size);
    }
    void flush()
    {
        write(buffer.GetString(), buffer.GetSize());
        buffer.Clear();
    }
    void flushIfFull()
    {
        if (buffer.GetSize() > (64 << 10))
            flush();
    }

    QIODevice &device;
    rapidjson::StringBuffer buffer;
    Writer writer{buffer};
    bool failed = false;
};

JsonWriter::JsonWriter(QIODevice &output) : m_output(new Output{output}) {}
JsonWriter::~JsonWriter() = default;

JsonWriter::Scope JsonWriter::object(const char *key)
{
    writeKey(key);
    m_output->writer.StartObject();
    return {*this, &JsonWriter::endObject};
}

JsonWriter::Scope JsonWriter::array(const char *key)
{
    writeKey(key);
    m_output->writer.StartArray();
    return {*this, &JsonWriter::endArray};
}

JsonWriter::Scope JsonWriter::longString(const char *key)
{
    writeKey(key);
    m_output->writer.RawValue("\"", 1, rapidjson::kStringType);
    m_output->flush();
    return {*this, &JsonWriter::endString};
}

void JsonWriter::appendToString(const QByteArray &utf8)
{
    rapidjson::StringBuffer quoted;
    Output::Writer(quoted).String(utf8.constData(), static_cast<rapidjson::SizeType>(utf8.size()));
    m_output->write(quoted.GetString() + 1, quoted.GetSize() - 2);
}

void JsonWriter::value(const QString &text)
{
    const QByteArray utf8 = text.toUtf8();
    m_output->writer.String(utf8.constData(), static_cast<rapidjson::SizeType>(utf8.size()));
}

void JsonWriter::value(const QStringList &texts)
{
    const Scope list = array();
    for (const QString &text : texts)
        value(text);
}

void JsonWriter::value(bool truth)
{
    m_output->writer.Bool(truth);
}

void JsonWriter::value(qint64 number)
{
    m_output->writer.Int64(number);
}

void JsonWriter::value(std::uint64_t number)
{
    m_output->writer.Uint64(number);
}

void JsonWriter::value(Duration duration)
{
    value(toMilliseconds(duration));
}

void JsonWriter::value(double number)
{
    const QByteArray digits = decimalText(number).toLatin1();
    m_output->writer.RawValue(digits.constData(), digits.size(), rapidjson::kNumberType);
}

bool JsonWriter::finish()
{
    m_output->buffer.Put('\n');
    m_output->flush();
    return !m_output->failed;
}

void JsonWriter::null()
{
    m_output->writer.Null();
}

void JsonWriter::writeKey(const char *key)
{
    m_output->flushIfFull();
    if (key)
        m_output->writer.Key(key);
}

void JsonWriter::endObject()
{
    m_output->writer.EndObject();
}

void JsonWriter::endArray()
{
    m_output->writer.EndArray();
}

void JsonWriter::endString()
{
    m_output->buffer.Put('"');
}

} // namespace redial
