-- Why a daily post is paused becomes a code, followed by any permissions that the bot lacks.
UPDATE servers SET paused = CASE
    WHEN paused LIKE 'its channel was deleted%' THEN 'deleted'
    WHEN paused LIKE 'I lost permissions%' THEN 'lacking'
        || CASE WHEN paused LIKE '%View Channel%' THEN ' view_channel' ELSE '' END
        || CASE WHEN paused LIKE '%Send Messages%' THEN ' send_messages' ELSE '' END
        || CASE WHEN paused LIKE '%Embed Links%' THEN ' embed_links' ELSE '' END
        || CASE WHEN paused LIKE '%Attach Files%' THEN ' attach_files' ELSE '' END
    ELSE 'forbidden' END
WHERE paused IS NOT NULL;
