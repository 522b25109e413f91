#pragma once

#include <QXmlStreamWriter>

namespace redial {

/// Writes XML, or HTML in XML's syntax. Whatever a text or an attribute holds, it stays text, and the
/// document stays well formed.
class Markup
{
public:
    using Attributes = QList<std::pair<const char *, QString>>;

    /// Closes its element when it ends.
    class [[nodiscard]] Element
    {
    public:
        ~Element();
        Q_DISABLE_COPY_MOVE(Element)

    private:
        friend Markup;
        explicit Element(QXmlStreamWriter &writer) : m_writer(writer) {}

        QXmlStreamWriter &m_writer;
    };

    enum class Kind { Xml, Html };

    Markup(QIODevice &output, Kind kind);

    Element open(const char *name, const Attributes &attributes = {});
    /// An element that holds only text.
    void leaf(const char *name, const QString &content, const Attributes &attributes = {});
    /// An element with no end tag.
    void single(const char *name, const Attributes &attributes);
    void text(const QString &content);
    void endLine();

    /// False if any write failed.
    [[nodiscard]] bool finish();

private:
    void writeAttributes(const Attributes &attributes);

    QXmlStreamWriter m_writer;
};

} // namespace redial
