#include "core/reports/markup.h"

#include "core/base/text.h"

namespace redial {
namespace {

/// XML has no way to write control codes, half a surrogate pair, U+FFFE or U+FFFF.
QString fitForXml(const QString &text)
{
    QString fit = withoutControlCodes(text);
    for (qsizetype i = 0; i < fit.size(); ++i) {
        const QChar c = fit.at(i);
        if (c.isHighSurrogate() && i + 1 < fit.size() && fit.at(i + 1).isLowSurrogate())
            ++i;
        else if (c.isSurrogate() || c.unicode() >= 0xfffe)
            fit[i] = QChar::ReplacementCharacter;
    }
    return fit;
}

} // namespace

Markup::Element::~Element()
{
    // HTML would read <p/> as a start tag.
    m_writer.writeCharacters(QString());
    m_writer.writeEndElement();
}

Markup::Markup(QIODevice &output, Kind kind) : m_writer(&output)
{
    if (kind == Kind::Html)
        m_writer.writeDTD(u"<!DOCTYPE html>"_s);
    else
        m_writer.writeStartDocument();
    endLine();
}

Markup::Element Markup::open(const char *name, const Attributes &attributes)
{
    m_writer.writeStartElement(QString::fromLatin1(name));
    writeAttributes(attributes);
    return Element(m_writer);
}

void Markup::leaf(const char *name, const QString &content, const Attributes &attributes)
{
    const Element element = open(name, attributes);
    text(content);
}

void Markup::single(const char *name, const Attributes &attributes)
{
    m_writer.writeEmptyElement(QString::fromLatin1(name));
    writeAttributes(attributes);
}

void Markup::text(const QString &content)
{
    m_writer.writeCharacters(fitForXml(content));
}

void Markup::endLine()
{
    m_writer.writeCharacters(u"\n"_s);
}

bool Markup::finish()
{
    m_writer.writeEndDocument();
    return !m_writer.hasError();
}

void Markup::writeAttributes(const Attributes &attributes)
{
    for (const auto &[name, value] : attributes)
        m_writer.writeAttribute(QString::fromLatin1(name), fitForXml(value));
}

} // namespace redial
