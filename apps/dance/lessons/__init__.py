"""Long recordings of lessons or broadcasts: finding the music in them, and cutting it out as tracks."""
