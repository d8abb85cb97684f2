#include "controller.h"

void lsncheck_describe(struct lsncheck_adapter* adapter) {
  adapter->codec.comparison = LSNCHECK_EXACT;
  adapter->codec.parse = controller_parse;
  adapter->codec.format = controller_format;

  adapter->machine.comparison = LSNCHECK_EXACT;
  adapter->machine.operations = LSNCHECK_SSIS_OPERATIONS;
  adapter->machine.step = controller_step;
}
