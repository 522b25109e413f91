#pragma once

#include "core/base/text.h"

#include <QTest>

/// Rows for a parser's messages. The input has «marks» around the span that the message must point at.
namespace redial::test {

inline void addMistakeColumns()
{
    QTest::addColumn<QString>("marked");
    QTest::addColumn<QString>("message");
}

inline void addMistake(const char *marked, const char *message)
{
    QTest::newRow(excerpt(QString::fromUtf8(marked)).toUtf8().constData()) << marked << message;
}

template <typename Parser>
void compareMistake(Parser parse)
{
    QFETCH(QString, marked);
    QString text = QString(marked).remove(u'«').remove(u'»');
    const auto result = parse(text);
    QVERIFY(!result);
    const Diagnostic &problem = result.error();
    QTEST(problem.message, "message");
    if (problem.offset >= 0)
        text.insert(problem.offset + problem.length, u'»').insert(problem.offset, u'«');
    QCOMPARE(text, marked);
}

} // namespace redial::test
