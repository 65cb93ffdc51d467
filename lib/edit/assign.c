#include "edit/draft.h"

#include "convert/load.h"

psk_draft psk_start_draft(psk_checker *checker, psk_use use)
{
    use.overrides = NULL;
    use.is_overridden = false;
    checker->out.muted = true;

    psk_draft d = { .checker = checker, .use = use, .effects = psk_load_effects(checker, &use) };

    psk_start_goals(&d);
    return d;
}

psk_revision psk_start_revision(psk_draft *d)
{
    return (psk_revision){ .draft = d,
                           .arena = d->checker->arena,
                           .patches.document = d->use.document };
}

void psk_finish_revision(psk_revision *r)
{
    psk_draft *d = r->draft;
    const psk_document *old = d->use.document;
    size_t count = d->effects.count;

    if (r->patches.list.count == 0)
        return;

    psk_content text = psk_patched(r->arena, &r->patches);

    if (!text.bytes)
        return;
    d->use.document = psk_read_document(d->checker, old->path, text, old->format);
    d->effects = psk_load_effects(d->checker, &d->use);
    if (d->effects.count != count)
        psk_start_goals(d);
}

psk_slotting psk_list_slots(const psk_revision *r, psk_slotting s)
{
    s.arena = r->arena;
    s.scale = r->draft->checker->scale;
    s.document = r->patches.document;
    s.index = r->index;
    s.document->format->list_slots(&s);
    return s;
}

psk_slotting psk_patch_effect(psk_revision *r, const psk_effect *before, psk_slotting after)
{
    psk_slotting old =
        psk_list_slots(r, (psk_slotting){ .effect = before, .overrides = after.overrides });

    after = psk_list_slots(r, after);
    psk_mark_changed_slots(old.root, after.root);
    psk_patch_slots(&r->patches, after.root);
    return after;
}

void psk_note_of_draft(psk_draft *d, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    const char *note = psk_vsprintf(d->checker->arena, format, arguments);

    va_end(arguments);
    PSK_PUSH(d->checker->arena, d->notes, note);
}

void psk_enlarge(psk_effect *effect, double factor)
{
    for (const psk_param *param =
             PSK_PARAMS(PSK_SCALE, PSK_SCALE_SPREAD, PSK_SCALE_RATE, PSK_SCALE_RATE_SPREAD);
         *param; param++)
        if (psk_number(effect, *param) != 0)
            psk_set_number(effect, *param, psk_number(effect, *param) * factor);
}

/* Where psdump and the format share a name, it is psdump's, unless only the format's can take the
 * value, as with `shape=conical`. */
psk_assign_result psk_assign(psk_draft *d, const psk_assignment *a)
{
    psk_assign_result by_param = psk_assign_param(d, a);

    if (by_param.status == PSK_ASSIGNED || by_param.status == PSK_BELOW_ZERO)
        return by_param;

    psk_assign_result by_own = psk_assign_own(d, a);

    return by_own.status == PSK_ASSIGNED || by_param.status == PSK_NO_SUCH_NAME ? by_own : by_param;
}
