/* Reads what a sieve is to be for this run. `build/sieve/mod.rs` gives the format. */
#include <stdio.h>
#include <stdlib.h>

#include "oracle2048_sieve.h"

enum { DEPTHS = 32, SITES = 16384 };

long long o2048_fuel;
int o2048_pick, o2048_cuts[DEPTHS];
char o2048_hot[SITES];

void o2048_stop(void) { _Exit(1); }

/* It runs before the program's own globals are given their values. */
__attribute__((constructor(101))) static void o2048_begin(void) {
    FILE *file = fopen("oracle2048-setting", "r");
    double fuel;
    int cut, depths, site;
    if (!file || fscanf(file, "%d %lf %d %d", &o2048_pick, &fuel, &cut, &depths) != 4) o2048_stop();
    o2048_fuel = (long long)fuel;
    for (site = 0; site < DEPTHS - 1; site++) o2048_cuts[site] = (depths >> site & 1) * cut;
    while (fscanf(file, "%d", &site) == 1) o2048_hot[site] = 1;
    fclose(file);
}
