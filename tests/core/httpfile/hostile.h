#pragma once

#include "core/base/random.h"
#include "core/httpfile/request_form.h"

namespace redial::test {

/// Makes forms and files out of the pieces that mean something to the format.
class Hostile
{
public:
    explicit Hostile(Seed seed) : m_random(seed) {}

    qsizetype below(qsizetype count) { return static_cast<qsizetype>(m_random.bits() % count); }

    QString text();
    QList<Field> rows(bool mayBeFiles);
    Settings settings();
    /// Changes one part of the form.
    void change(RequestForm &form);
    /// Lines of all the dialects, in any order.
    QByteArray file();

private:
    QString oneOf(const QStringList &choices) { return choices[below(choices.size())]; }
    BodySpec body();
    Field header();

    Random m_random;
};

} // namespace redial::test
