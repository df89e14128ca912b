// What the firmware does. Each job returns whether it got the right answer.

#ifndef HEWN_FIRMWARE_JOBS_H
#define HEWN_FIRMWARE_JOBS_H

#include <hewn.h>
#include <stdbool.h>

extern HewnArena arena;
extern HewnError error;

// Makes the inputs. The jobs then run in this order.
void prepare(void);

bool transform(void), bounds(void), sort_and_fan(void), filter(void), fracture(void), rays(void);

#endif
