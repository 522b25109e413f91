#include "core/httpfile/parameters.h"
#include "tests/support/suite.h"

namespace redial {

class ParametersTest : public QObject
{
    Q_OBJECT

private slots:
    void aVariableIsNeverSplit()
    {
        QCOMPARE(parametersOf("{{a?b#c}}/p?{{d=e}}={{f&g+%41}}+%41#h", {}),
                 QList<Field>({{"{{d=e}}", "{{f&g+%41}} A"}}));
    }

    void aVariableIsNeverEncoded()
    {
        QCOMPARE(withParameters("/p", {{"n", "a {{$randomInt 1 9}} {b}"}, {"{{", "}}"}}),
                 "/p?n=a%20{{$randomInt 1 9}}%20%7Bb%7D&%7B%7B=%7D%7D");
    }

    void unchangedParametersKeepTheirSpelling()
    {
        QCOMPARE(withParameters("/p?a=x+y&b&c=1#f ", {{"b", ""}, {"c", "1", false}, {"a", "x y"}}),
                 "/p?b&a=x+y#f");
    }
};

REDIAL_TEST(ParametersTest)

} // namespace redial

#include "parameters_test.moc"
