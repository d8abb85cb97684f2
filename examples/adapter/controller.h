// A CDC controller in C, standing in for yours. To stay short it keeps its state in the adapter's
// structs; code with types of its own would convert them in adapter.c.
#ifndef CONTROLLER_H
#define CONTROLLER_H

#include <lsncheck/adapter.h>

extern const char* const controller_state_names[];

bool controller_parse(struct lsncheck_text text, struct lsncheck_state* state,
                      struct lsncheck_parse_error* error);
struct lsncheck_text controller_format(const struct lsncheck_state* state, char* buffer);
void controller_step(const struct lsncheck_request* request, struct lsncheck_reply* reply,
                     char* buffer);

#endif
