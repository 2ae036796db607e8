/* Makes a console game of one in SDL: its keys come from the terminal, and its texts are shown there.
 * SDL's dummy drivers do the rest. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A picture that still changes after so many frames always will. */
enum { MOST_FRAMES = 120, TEXTS = 512, PIXELS_ACROSS = 8, PIXELS_DOWN = 20 };

/* The text on each surface and texture that has one. */
static struct { const void *on; char text[64]; } texts[TEXTS];
static char picture[8192], last_picture[8192];
static int frames, made;
static SDL_Keycode held;

static const char *text_on(const void *on) {
    int age;
    for (age = 1; age <= TEXTS && age <= made; age++) {
        if (texts[(made - age) % TEXTS].on == on) return texts[(made - age) % TEXTS].text;
    }
    return "";
}

static void note(const void *on, const char *text) {
    texts[made % TEXTS].on = on;
    snprintf(texts[made++ % TEXTS].text, sizeof texts[0].text, "%s", text);
}

static SDL_Surface *rendered(const char *text) {
    SDL_Surface *surface = SDL_CreateRGBSurface(0, 1 + PIXELS_ACROSS * (int)strlen(text), PIXELS_DOWN, 32, 0, 0, 0, 0);
    note(surface, text);
    return surface;
}

#define RENDER(name) SDL_Surface *name(void *font, const char *text) { return (void)font, rendered(text); }
RENDER(TTF_RenderText_Solid) RENDER(TTF_RenderText_Blended) RENDER(TTF_RenderText_Shaded)
RENDER(TTF_RenderUTF8_Solid) RENDER(TTF_RenderUTF8_Blended) RENDER(TTF_RenderUTF8_Shaded)

SDL_Texture *SDL_CreateTextureFromSurface(SDL_Renderer *renderer, SDL_Surface *surface) {
    char text[sizeof texts[0].text];
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, 0, surface ? surface->w : 1, surface ? surface->h : 1);
    note(texture, strcpy(text, text_on(surface)));
    return texture;
}

int SDL_RenderCopy(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *from, const SDL_Rect *to) {
    const char *text = text_on(texture);
    size_t used = strlen(picture);
    int across = to ? (to->x + to->w / 2) / PIXELS_ACROSS - (int)strlen(text) / 2 : 0;
    (void)renderer, (void)from;
    snprintf(picture + used, sizeof picture - used, "\033[%d;%dH%s", 1 + (to ? to->y / PIXELS_DOWN : 0), 1 + SDL_max(across, 0), text);
    return 0;
}

int SDL_RenderClear(SDL_Renderer *renderer) { return (void)renderer, picture[0] = 0; }
int SDL_RenderFillRect(SDL_Renderer *renderer, const SDL_Rect *area) { return (void)renderer, (void)area, 0; }
int SDL_RenderDrawLine(SDL_Renderer *renderer, int a, int b, int c, int d) { return (void)renderer, 0 * (a + b + c + d); }
void SDL_RenderPresent(SDL_Renderer *renderer) { (void)renderer; }
void SDL_Delay(Uint32 time) { (void)time; }

static SDL_Keycode next_key(void) {
    char line[64];
    printf("\033[2J%s", last_picture);
    fflush(stdout);
    if (!fgets(line, sizeof line, stdin)) exit(0);
    if (line[0] != '\033') return line[0] == '\n' ? SDLK_RETURN : SDL_tolower(line[0]);
    return line[2] == 'A' ? SDLK_UP : line[2] == 'B' ? SDLK_DOWN : line[2] == 'C' ? SDLK_RIGHT : SDLK_LEFT;
}

/* A frame has a key's press, the next its release, and the next key comes once two are alike. */
int SDL_PollEvent(SDL_Event *event) {
    static int has_had_event;
    int is_still;
    if (has_had_event) return has_had_event = 0;
    is_still = !picture[0] || !strcmp(picture, last_picture);
    if (picture[0]) strcpy(last_picture, picture);
    picture[0] = 0;
    if (!held && (frames++ < 1 || (!is_still && frames < MOST_FRAMES))) return 0;
    memset(event, 0, sizeof *event);
    event->type = held ? SDL_KEYUP : SDL_KEYDOWN;
    event->key.state = held ? SDL_RELEASED : SDL_PRESSED;
    event->key.keysym.sym = held ? held : next_key();
    event->key.keysym.scancode = SDL_GetScancodeFromKey(event->key.keysym.sym);
    held = held ? 0 : event->key.keysym.sym;
    frames = 0;
    return has_had_event = 1;
}

int SDL_WaitEvent(SDL_Event *event) {
    while (!SDL_PollEvent(event)) {}
    return 1;
}
