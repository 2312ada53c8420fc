// Which column of a table is which.
#pragma once

#include "import/mapping.h"
#include "import/table/sheet.h"
#include "import/table/titles.h"

// The columns of one pose. A table has several if it gives several things in each row.
typedef struct {
    char owner[KEY_SIZE];
    int columns[ROLES]; // from ROLE_X on; -1 for none
} Group;

typedef struct {
    ARRAY(ColumnTitle) titles;
    int time, entity, id; // or -1
    ARRAY(Group) groups;
    ARRAY(int) inputs;
    ARRAY(int) spares; // the first column of each possible position that is not used
} Columns;

// Rows of data, to judge by.
typedef struct {
    const Row *first;
    size_t count;
} Evidence;

// Given its titles, fills in the rest, from the mapping where that says. A failure says what is
// missing. Free it either way.
bool columns_find(Columns *columns, Evidence evidence, const Mapping *mapping, Report *report);
void columns_free(Columns *columns);

// The first of the three roles that give a group's place: ROLE_X or ROLE_LONGITUDE.
ColumnRole group_place(const Group *group);
// And of its rotation: ROLE_QX, ROLE_RX or ROLE_YAW; or ROLES, with none.
ColumnRole group_turn(const Group *group);
static inline int role_width(ColumnRole first) {
    return first == ROLES ? 0 : first == ROLE_QX ? 4 : 3;
}

void groups_find(Columns *columns); // groups.c: by their titles alone
